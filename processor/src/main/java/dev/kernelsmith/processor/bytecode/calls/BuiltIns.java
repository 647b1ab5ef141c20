package dev.kernelsmith.processor.bytecode.calls;

import dev.kernelsmith.processor.bytecode.classes.ClassFileCache;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.calls.ArrayCalls;
import dev.kernelsmith.processor.front.calls.Formats;
import dev.kernelsmith.processor.front.calls.ImplicitMembers;
import dev.kernelsmith.processor.front.calls.Messages;
import dev.kernelsmith.processor.front.calls.StringCalls;
import dev.kernelsmith.processor.front.calls.UnknownCalls;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.Classes;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of the JDK and the device that compiled code may call. */
final class BuiltIns {
    private static final Set<String> BOXES = Stream.of(
                    Boolean.class,
                    Byte.class,
                    Short.class,
                    Character.class,
                    Integer.class,
                    Long.class,
                    Float.class,
                    Double.class,
                    Number.class)
            .map(Class::getName)
            .collect(Collectors.toSet());

    private final Linker linker;
    private final Operations operations;
    private final Location at;

    BuiltIns(Linker linker, Location at) {
        this.linker = linker;
        this.at = at;
        operations = linker.operations();
    }

    /** @param arguments already of the parameters' types */
    Value call(Classes.Symbol symbol, @Nullable Value self, List<Value> arguments) {
        ValueKinds.requireNoNull(arguments, at);
        ClassFileCache files = linker.files();
        // An enum of the JDK has no class file here in which to look for what it inherits.
        boolean isOfEnum = self instanceof Value.EnumValue && ImplicitMembers.OF_ENUM.contains(symbol.name());
        JavaMethod method = new JavaMethod(
                isOfEnum ? Enum.class.getName() : symbol.owner(),
                symbol.name(),
                files.parameters(symbol.descriptor()),
                files.type(symbol.descriptor()),
                self == null,
                false);
        Value result = self == null ? withoutReceiver(method, arguments) : on(self, method, arguments);
        if (result == null) throw UnknownCalls.of(method, at);
        return result;
    }

    private @Nullable Value withoutReceiver(JavaMethod method, List<Value> arguments) {
        if (method.isConstructor()) throw Problem.ALLOCATION.at(at);
        boolean boxes =
                BOXES.contains(method.owner()) && method.name().equals("valueOf") && arguments.get(0) instanceof Scalar;
        // Nothing on a GPU is null.
        if (boxes || method.shortName().equals("Objects.requireNonNull")) {
            operations.assumeNotNull(arguments.get(0), at);
            return arguments.get(0);
        }
        if (method.shortName().equals("String.valueOf")) return Messages.text(arguments.get(0), at);
        if (method.name().equals("values")) return new ImplicitMembers(operations).ofEnum(method, null, arguments, at);
        if (Formats.has(method)) return Formats.apply(arguments.get(0), arguments.subList(1, arguments.size()), at);
        if (ArrayCalls.has(method)) return new ArrayCalls(operations, at).call(method, arguments);
        return operations.intrinsics().call(method, arguments, at);
    }

    private @Nullable Value on(Value self, JavaMethod method, List<Value> arguments) {
        if (self instanceof Scalar
                && BOXES.contains(method.owner())
                && method.name().endsWith("Value")) {
            return linker.coercions().to(method.result(), self, at);
        }
        if (self instanceof Value.View array && method.name().equals("clone"))
            return new ArrayCalls(operations, at).cloneOf(array);
        if (self instanceof Value.Text text)
            return new StringCalls(operations.emitter(), at).call(text, method.name(), arguments);
        return new ImplicitMembers(operations).ofEnum(method, self, arguments, at);
    }
}
