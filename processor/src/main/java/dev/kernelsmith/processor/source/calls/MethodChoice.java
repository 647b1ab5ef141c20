package dev.kernelsmith.processor.source.calls;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.SuperExpr;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.calls.ArrayCalls;
import dev.kernelsmith.processor.front.calls.Formats;
import dev.kernelsmith.processor.front.calls.ImplicitMembers;
import dev.kernelsmith.processor.front.calls.Intrinsics;
import dev.kernelsmith.processor.front.calls.StringCalls;
import dev.kernelsmith.processor.front.calls.UnknownCalls;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.source.Frame;
import dev.kernelsmith.processor.source.expressions.NewArrays;
import dev.kernelsmith.processor.source.names.Names;
import dev.kernelsmith.processor.source.parse.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Chooses the method that a call means. */
public final class MethodChoice {
    private final Frame frame;
    private final Scope scope;
    private final Operations operations;
    private final Callees callees;
    private final Location at;
    private boolean calledWrite;
    private boolean cooperated;
    private boolean namesConstant;
    private boolean isSuper;
    private boolean hasTypeArguments;

    /** The body of an enum constant, if the receiver is {@code this} in it. */
    private @Nullable String exactClass;

    public MethodChoice(Frame frame, Location at) {
        this(frame, frame.scope(), at);
    }

    /** @param scope that of the place where the call is written */
    public MethodChoice(Frame frame, Scope scope, Location at) {
        this.frame = frame;
        this.at = at;
        this.scope = scope;
        operations = frame.operations();
        callees = new Callees(frame.translation(), scope);
    }

    boolean calledWrite() {
        return calledWrite;
    }

    /** Translates a call through this, with its arguments. Invocations that must make the call evaluate those too. */
    public Value withArguments(Supplier<Value> call) {
        Emitter.Captured<Value> whole = frame.emitter().capture(call);
        frame.emitter().addConvergent(at, whole.code(), cooperated);
        return whole.result();
    }

    /** Notes that the receiver is an enum constant which the call names, so that only its own body can run. */
    void knowConstant() {
        namesConstant = true;
    }

    /** Notes that the call has type arguments, which may differ from those that would be inferred. */
    void knowTypeArguments() {
        hasTypeArguments = true;
    }

    Overloads overloads(List<Value> given) {
        return new Overloads(
                given, (type, supertype) -> frame.scopeFor(type).isSubtype(type.toString(), supertype.toString()));
    }

    Value unqualified(String name, List<Value> given) {
        List<JavaMethod> candidates = scope.methods(name);
        Value self = frame.self();
        if (self == null || candidates.stream().allMatch(JavaMethod::isStatic))
            return call(candidates, name, null, given);
        // In a generic interface, only the receiver's own class says what a method takes.
        boolean hasVariables = candidates.stream()
                .flatMap(method -> method.parameters().stream())
                .anyMatch(JavaType::isVariable);
        if (!self.isInstance() || (hasVariables && !frame.isInConstant())) return on(self, name, given);
        exactClass = frame.isInConstant() ? frame.method().owner() : null;
        return call(candidates, name, self, given);
    }

    /** Calls a method of {@code this} or {@code super}. */
    Value onSelf(Expression qualifier, String name, List<Value> given) {
        Value self = frame.self();
        if (self == null) throw Problem.INSTANCE_STATE.at(at, "`" + qualifier + "`");
        if (qualifier instanceof SuperExpr parent) {
            isSuper = true;
            String fallback = frame.isInConstant()
                    ? self.javaType().toString()
                    : self instanceof Value.EnumValue ? Enum.class.getName() : Record.class.getName();
            Names.Meaning named = parent.getTypeName()
                    .map(type -> new Names(frame).resolve(type.asString(), at))
                    .orElse(null);
            return call(
                    scope.methods(named instanceof Names.ClassName type ? type.name() : fallback, name),
                    name,
                    self,
                    given);
        }
        if (!frame.isInConstant()) return on(frame.evaluate(qualifier), name, given);
        exactClass = frame.method().owner();
        return call(scope.methods(exactClass, name), name, self, given);
    }

    /** Calls a method of a value. */
    public Value on(Value receiver, String name, List<Value> given) {
        ValueKinds.requireNoNull(List.of(receiver), at);
        if (receiver instanceof Value.Text text)
            return new StringCalls(operations.emitter(), at).call(text, name, given);
        if (receiver instanceof Value.Closure closure
                && closure.javaType() instanceof JavaType.Functional type
                && type.method().equals(name)
                && type.parameters().size() == given.size()) {
            return callee(() -> closure.body().call(type, assign(given, type.parameters()), at));
        }
        if (receiver instanceof Value.View array && name.equals("clone"))
            return new ArrayCalls(operations, at).cloneOf(array);
        if (!receiver.isInstance() && !(receiver.javaType() instanceof JavaType.Functional))
            throw UnknownCalls.of(receiver.javaType() + "." + name, at);
        JavaType type = receiver.javaType();
        List<JavaMethod> own = frame.scopeFor(type).methods(type.toString(), name);
        // An interface does not list what it has from Object.
        return call(own.isEmpty() ? scope.methods(Object.class.getName(), name) : own, name, receiver, given);
    }

    public Value construct(String owner, List<Value> given) {
        if (!(scope.javaType(owner, List.of()) instanceof JavaType.RecordType)) throw Problem.ALLOCATION.at(at);
        return call(scope.methods(owner, JavaMethod.CONSTRUCTOR), "new " + owner, null, given);
    }

    Value call(List<JavaMethod> candidates, String name, @Nullable Value receiver, List<Value> given) {
        if (candidates.isEmpty()) throw Problem.INVALID_JAVA.at(at, "cannot find the method `" + name + "`");
        if (candidates.stream().allMatch(Callees::isPlatform)) ValueKinds.requireNoNull(given, at);
        if (ArrayCalls.has(candidates.get(0))) return new ArrayCalls(operations, at).call(candidates.get(0), given);
        if (Formats.has(candidates.get(0)) && !given.isEmpty())
            return Formats.apply(given.get(0), given.subList(1, given.size()), at);
        Overloads overloads = overloads(given);
        Overloads.Choice choice = overloads.choose(candidates, at);
        GenericCalls generics = new GenericCalls(frame, candidates, overloads, given, at);
        if (choice == null) choice = generics.choose(callees, hasTypeArguments);
        else generics.requireSameAsErased(receiver);
        if (choice != null)
            return invoke(choice.method(), choice.method().isStatic() ? null : receiver, convert(given, choice));
        // The methods of Enum that take another constant are generic.
        Value ofEnum = candidates.stream()
                .filter(overloads::mayBox)
                .findFirst()
                .map(method -> new ImplicitMembers(operations).ofEnum(method, receiver, given, at))
                .orElse(null);
        if (ofEnum == null) throw inapplicable(candidates, overloads, given);
        return ofEnum;
    }

    private Value invoke(JavaMethod method, @Nullable Value self, List<Value> arguments) {
        calledWrite = Intrinsics.isWrite(method);
        if (self == null || isSuper) return callee(() -> callees.invoke(method, self, arguments, at));
        String known = exactClass;
        return callee(() -> known == null
                ? callees.invokeVirtual(method, self, namesConstant, arguments, at)
                : callees.invokeIn(known, method, self, arguments, at));
    }

    private Value callee(Supplier<Value> translation) {
        Emitter.Captured<Value> body = frame.emitter().capture(translation);
        cooperated = Code.cooperates(body.code());
        frame.emitter().addAll(body.code());
        return body.result();
    }

    private List<Value> convert(List<Value> given, Overloads.Choice choice) {
        List<JavaType> parameters = choice.method().parameters();
        int fixed = parameters.size() - (choice.packsArguments() ? 1 : 0);
        List<Value> arguments = assign(given.subList(0, fixed), parameters);
        if (choice.packsArguments()) {
            List<Value> rest = given.subList(fixed, given.size());
            ValueKinds.requireNoNull(rest, at);
            JavaType type = parameters.get(fixed);
            if (type.dimensions() > 1) {
                throw Problem.ARRAY_REFERENCE.at(
                        at, "make one array a row of another", "Give each a parameter of its own");
            }
            arguments.add(new NewArrays(frame, "arguments").of(rest, type, List.of(rest.size()), at));
        }
        return arguments;
    }

    private List<Value> assign(List<Value> given, List<JavaType> parameters) {
        List<Value> arguments = new ArrayList<>();
        for (int i = 0; i < given.size(); i++)
            arguments.add(
                    given.get(i) instanceof Value.Null none
                            ? none.as(parameters.get(i))
                            : operations.conversions().assign(given.get(i), parameters.get(i), at));
        return arguments;
    }

    private CompileError inapplicable(List<JavaMethod> candidates, Overloads overloads, List<Value> given) {
        for (JavaMethod method : candidates) {
            if (!overloads.mayBox(method) && !method.isVarargs()) continue;
            if (Callees.isPlatform(method) || callees.isImplicit(method))
                return UnknownCalls.of(method.shortName(), at);
            for (JavaType parameter : method.parameters()) {
                if (parameter.innermost() instanceof JavaType.Named) return ValueKinds.unavailable(parameter, at);
            }
        }
        List<JavaType> types = given.stream().map(Value::javaType).toList();
        return Problem.INVALID_JAVA.at(at, "none of " + candidates + " takes " + types);
    }
}
