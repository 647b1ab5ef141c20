package dev.kernelsmith.runtime.driver;

/** A call to a driver that returns nothing, as a value that a graph can keep. */
public sealed interface DeviceCommand {
    void giveTo(Driver driver);

    Trace.Kind kind();

    /** The kernel's name, or what is moved. */
    String name();

    /** The bytes that are moved. */
    long bytes();

    /** A launch of a kernel that has been prepared. */
    record Run(DeviceKernel kernel, Launch launch) implements DeviceCommand {
        @Override
        public void giveTo(Driver driver) {
            kernel.launch(launch);
        }

        @Override
        public Trace.Kind kind() {
            return Trace.Kind.LAUNCH;
        }

        @Override
        public String name() {
            return launch.kernel().name();
        }

        @Override
        public long bytes() {
            return 0;
        }
    }

    /** A call of {@link Driver#copy}. */
    record Copy(
            Trace.Kind kind,
            ElementType type,
            DeviceBuffer source,
            int sourceOffset,
            DeviceBuffer target,
            int targetOffset,
            int length)
            implements DeviceCommand {
        @Override
        public void giveTo(Driver driver) {
            driver.copy(source, sourceOffset, target, targetOffset, length);
        }

        @Override
        public String name() {
            return type + "[" + length + "]";
        }

        @Override
        public long bytes() {
            return (long) length * type.bytes();
        }
    }

    /** A call of {@link Driver#fill}. */
    record Fill(ElementType type, DeviceBuffer target, int offset, int length, Object value) implements DeviceCommand {
        @Override
        public void giveTo(Driver driver) {
            driver.fill(target, offset, length, value);
        }

        @Override
        public Trace.Kind kind() {
            return Trace.Kind.FILL;
        }

        @Override
        public String name() {
            return type + "[" + length + "]";
        }

        @Override
        public long bytes() {
            return (long) length * type.bytes();
        }
    }

    /** A call of {@link Driver#write}. */
    record Write(DeviceBuffer target, int offset, HostSpan source) implements DeviceCommand {
        @Override
        public void giveTo(Driver driver) {
            driver.write(target, offset, source);
        }

        @Override
        public Trace.Kind kind() {
            return Trace.Kind.UPLOAD;
        }

        @Override
        public String name() {
            return source.toString();
        }

        @Override
        public long bytes() {
            return source.bytes();
        }
    }
}
