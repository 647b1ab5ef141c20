package dev.kernelsmith.processor.source;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.CompiledCode;
import dev.kernelsmith.processor.front.ImplicitMembers;
import dev.kernelsmith.processor.front.JavaMethod;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.Scalar;
import dev.kernelsmith.processor.front.Value;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the code of a method that has been chosen, for a call in source or in compiled code. */
final class Callees implements CompiledCode.Caller {
    private final Translation translation;
    private final Scope scope;

    Callees(Translation translation, Scope scope) {
        this.translation = translation;
        this.scope = scope;
    }

    static boolean isPlatform(JavaMethod method) {
        return method.owner().startsWith("java.");
    }

    @Override
    public Operations operations() {
        return translation.operations();
    }

    @Override
    public void spend(Location at) {
        translation.spend(at);
    }

    @Override
    public <T> T inside(Object identity, String method, Location call, Supplier<T> body) {
        return translation.inside(identity, method, call, body);
    }

    @Override
    public Value invoke(JavaMethod method, @Nullable Value self, List<Value> arguments, Location at) {
        if (!method.isStatic() && self == null) throw Problem.INSTANCE_STATE.at(at, "the method " + method.name());
        Value known = operations().intrinsics().call(method, arguments, at);
        if (known == null) known = new ImplicitMembers(operations()).ofEnum(method, self, arguments, at);
        if (known == null && scope.isImplicit(method)) known = implicit(method, self, arguments, at);
        if (known != null) return known;
        if (SourceLibrary.holds(method))
            return translation.library().call(operations().emitter(), method, arguments, at);
        if (isPlatform(method) || scope.isImplicit(method)) throw Problem.UNKNOWN_CALL.at(at, method);
        if (self instanceof Value.EnumValue constant && scope.isOverridable(method)) {
            ImplicitMembers.requireNoBodies(constant.javaType(), at);
        }
        if (arguments.stream().anyMatch(Value.Text.class::isInstance)) throw Problem.STRING.at(at);
        MethodSource source = scope.source(method);
        if (source == null) return scope.compiledCode().call(this, method, self, arguments, at);
        return new Invocation(new Frame(translation, method, source, self, at), arguments).inline(arguments, at);
    }

    private @Nullable Value implicit(JavaMethod method, @Nullable Value self, List<Value> arguments, Location at) {
        if (!method.name().equals("equals") || !(self instanceof Value.Struct record)) {
            return ImplicitMembers.ofRecord(method, self, arguments);
        }
        return Scalar.of(ImplicitMembers.equalComponents(
                record,
                arguments.get(0),
                (a, b) -> scope.compiledCode().equal(this, a, b, at),
                operations().emitter(),
                at));
    }
}
