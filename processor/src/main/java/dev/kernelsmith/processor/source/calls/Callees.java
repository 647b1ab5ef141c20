package dev.kernelsmith.processor.source.calls;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.CompiledCode;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.calls.Exceptions;
import dev.kernelsmith.processor.front.calls.ImplicitMembers;
import dev.kernelsmith.processor.front.calls.Intrinsics;
import dev.kernelsmith.processor.front.calls.Overrides;
import dev.kernelsmith.processor.front.calls.UnknownCalls;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.source.Frame;
import dev.kernelsmith.processor.source.SourceLibrary;
import dev.kernelsmith.processor.source.Translation;
import dev.kernelsmith.processor.source.parse.MethodSource;
import dev.kernelsmith.processor.source.parse.Scope;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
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
    public Value inside(Object identity, String method, JavaType result, Location call, Supplier<Value> body) {
        return translation.inside(identity, method, result, call, body);
    }

    @Override
    public boolean isThrowing() {
        return translation.isThrowing();
    }

    @Override
    public Optional<Value> attempt(Supplier<Value> body) {
        return translation.attempt(body);
    }

    @Override
    public Value invokeVirtual(JavaMethod method, Value self, boolean isNamed, List<Value> arguments, Location at) {
        if (!self.isInstance() || !scopeFor(method.owner()).isOverridable(method))
            return invoke(method, self, arguments, at);
        if (!(self.exact() instanceof Value.EnumValue constant)
                || !constant.javaType().hasBodies()) {
            return invokeIn(self.exact().javaType().toString(), method, self, arguments, at);
        }
        JavaType.EnumType type = constant.javaType();
        if (!scope.isInSource(type.name()))
            return scope.compiledCode()
                    .callVirtual(this, method, constant, isNamed, exact(arguments), at)
                    .as(method.result());
        IntStream ordinals = isNamed
                ? IntStream.of(((Constant) constant.ordinal()).intValue())
                : IntStream.range(0, type.constants().size());
        List<JavaMethod> versions = ordinals.mapToObj(ordinal ->
                        translation.parsedClasses().classOf(type, ordinal, method.name(), scope, translation))
                .map(owner -> version(owner, method, arguments))
                .toList();
        return new Overrides(operations().emitter(), at)
                .call(
                        constant,
                        arguments,
                        versions,
                        (version, receiver, passed) ->
                                invoke(version, receiver, passed, at).as(resultOf(method, version)));
    }

    /** Calls the version of a method that the class has. */
    Value invokeIn(String className, JavaMethod method, Value self, List<Value> arguments, Location at) {
        JavaMethod version =
                scopeFor(method.owner()).isOverridable(method) ? version(className, method, arguments) : method;
        return invoke(version, self, arguments, at).as(resultOf(method, version));
    }

    /** An override may narrow the result, and must if the method's own is a type variable. */
    private static JavaType resultOf(JavaMethod method, JavaMethod version) {
        return method.result().isVariable() ? version.result() : method.result();
    }

    /** Of the methods that override this one, that of a class comes first, and then that of the most specific interface. */
    private JavaMethod version(String className, JavaMethod method, List<Value> arguments) {
        if (className.equals(method.owner())) return method;
        JavaMethod best = null;
        for (JavaMethod other : scopeFor(className).methods(className, method.name())) {
            if (other.isStatic() || !overrides(other, method, arguments)) continue;
            if (best == null
                    || (!other.owner().equals(best.owner())
                            && scopeFor(other.owner()).isSubtype(other.owner(), best.owner()))) best = other;
        }
        return best == null ? method : best;
    }

    /** Only compiled code passes a value for a type variable. */
    private static boolean overrides(JavaMethod other, JavaMethod method, List<Value> arguments) {
        return other.parameters().size() == arguments.size()
                && IntStream.range(0, arguments.size()).allMatch(i -> {
                    JavaType declared = method.parameters().get(i);

                    return other.parameters().get(i).equals(declared)
                            || (declared.isVariable()
                                    && other.parameters()
                                            .get(i)
                                            .equals(arguments.get(i).exact().javaType()));
                });
    }

    @Override
    public Value invoke(JavaMethod method, @Nullable Value receiver, List<Value> arguments, Location at) {
        Value self = receiver == null ? null : receiver.exact();
        if (!method.isStatic() && self == null) throw Problem.INSTANCE_STATE.at(at, "the method " + method.name());
        if (method.isConstructor() && isException(method.owner())) return exception(method, arguments, at);
        if (method.isConstructor() || isPlatform(method) || Intrinsics.declares(method.owner()))
            ValueKinds.requireNoNull(arguments, at);
        Value known = operations().intrinsics().call(method, arguments, at);
        if (known == null) known = new ImplicitMembers(operations()).ofEnum(method, self, arguments, at);
        if (known == null && isImplicit(method)) known = implicit(method, self, arguments, at);
        if (known != null) return known;
        if (SourceLibrary.holds(method))
            return translation.library().call(operations().emitter(), method, arguments, at);
        if (isPlatform(method) || isImplicit(method)) throw UnknownCalls.of(method, at);

        MethodSource source = scopeFor(method.owner()).source(method);
        if (source == null)
            return scope.compiledCode()
                    .call(this, method, self, exact(arguments), at)
                    .as(method.result());
        return new InlinedCall(new Frame(translation, method, source, self, at), arguments).inline(arguments, at);
    }

    boolean isException(String className) {
        return scopeFor(className).isSubtype(className, Exceptions.THROWABLE);
    }

    /** Of a constructor, only the call of another one matters. */
    private Value exception(JavaMethod constructor, List<Value> arguments, Location at) {
        String owner = constructor.owner();
        if (!scope.isInSource(owner)) return scope.compiledCode().call(this, constructor, null, exact(arguments), at);
        boolean wordsItself = Exceptions.WORDING.stream()
                .flatMap(name -> scope.methods(owner, name).stream())
                .anyMatch(method -> !isPlatform(method));
        MethodSource source = scope.source(constructor);
        Optional<Value> made = wordsItself || source == null
                ? Optional.empty()
                : attempt(() -> new InlinedCall(new Frame(translation, constructor, source, null, at), arguments)
                        .exception(arguments, at));
        return Exceptions.ofProgram(scope.binaryName(owner), arguments, made);
    }

    boolean isGeneric(JavaMethod method) {
        return scopeFor(method.owner()).isGeneric(method);
    }

    boolean isImplicit(JavaMethod method) {
        return scopeFor(method.owner()).isImplicit(method);
    }

    private @Nullable Value implicit(JavaMethod method, @Nullable Value self, List<Value> arguments, Location at) {
        if (method.isConstructor() && method.result() instanceof JavaType.RecordType type && type.isClass())
            return new InlinedCall(new Frame(translation, method, MethodSource.empty(scope, at), null, at), arguments)
                    .inline(arguments, at);
        if (!method.name().equals("equals") || arguments.size() != 1 || !(self instanceof Value.Struct record)) {
            Value member = ImplicitMembers.ofRecord(method, self, arguments);
            return member == null ? null : member.as(method.result());
        }
        return Scalar.of(ImplicitMembers.equalComponents(
                record,
                arguments.get(0),
                (a, b) -> equal(a, b, at),
                operations().emitter(),
                at));
    }

    private Expr equal(Value.Struct a, Value b, Location at) {
        String name = a.javaType().name();
        if (translation.parsedClasses().named(name) == null)
            return scope.compiledCode().equal(this, a, b.exact(), at);
        JavaMethod equals = scope.methods(Object.class.getName(), "equals").get(0);
        return ValueKinds.condition(invokeIn(name, equals, a, List.of(b), at), at);
    }

    private Scope scopeFor(String className) {
        return translation.parsedClasses().scopeFor(className, scope);
    }

    private static List<Value> exact(List<Value> values) {
        return values.stream().map(Value::exact).toList();
    }
}
