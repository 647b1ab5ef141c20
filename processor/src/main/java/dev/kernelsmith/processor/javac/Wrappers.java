package dev.kernelsmith.processor.javac;

import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;
import org.jspecify.annotations.Nullable;

/** Sees through the wrappers that Gradle and IntelliJ put around javac's environment, which the tree API refuses. */
public final class Wrappers {
    /** Known by name, as the tree API may not be there to ask. */
    private static final String JAVAC = "com.sun.tools.javac.processing.JavacProcessingEnvironment";

    private Wrappers() {}

    /** {@return null under another compiler} */
    public static @Nullable ProcessingEnvironment javacBehind(ProcessingEnvironment outermost) {
        List<ProcessingEnvironment> found = new ArrayList<>(List.of(outermost));
        for (int i = 0; i < found.size(); i++) {
            if (found.get(i).getClass().getName().equals(JAVAC)) return found.get(i);
            for (ProcessingEnvironment inner : heldBy(found.get(i))) {
                if (found.stream().noneMatch(known -> known == inner)) found.add(inner);
            }
        }
        return null;
    }

    private static List<ProcessingEnvironment> heldBy(ProcessingEnvironment wrapper) {
        Object holder = Proxy.isProxyClass(wrapper.getClass()) ? Proxy.getInvocationHandler(wrapper) : wrapper;
        List<ProcessingEnvironment> held = new ArrayList<>();
        for (Class<?> type = holder.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                try {
                    if (field.trySetAccessible() && field.get(holder) instanceof ProcessingEnvironment inner)
                        held.add(inner);
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
        return held;
    }
}
