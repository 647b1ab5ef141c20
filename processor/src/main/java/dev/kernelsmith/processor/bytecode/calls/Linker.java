package dev.kernelsmith.processor.bytecode.calls;

import dev.kernelsmith.processor.bytecode.classes.ClassFileCache;
import dev.kernelsmith.processor.bytecode.flow.Body;
import dev.kernelsmith.processor.bytecode.instructions.Coercions;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.CompiledCode;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.calls.Exceptions;
import dev.kernelsmith.processor.front.calls.ImplicitMembers;
import dev.kernelsmith.processor.front.calls.Intrinsics;
import dev.kernelsmith.processor.front.calls.Overrides;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.Classes;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds what a call in compiled code runs: more compiled code, source, a lambda or an operation of the device. */
public final class Linker {
    private static final String EQUALS = "(Ljava/lang/Object;)Z";

    private final ClassFileCache files;
    private final CompiledCode.Caller caller;
    private final Operations operations;
    private final Coercions coercions;

    public Linker(ClassFileCache files, CompiledCode.Caller caller) {
        this.files = files;
        this.caller = caller;
        operations = caller.operations();
        coercions = new Coercions(operations.conversions());
    }

    public ClassFileCache files() {
        return files;
    }

    public CompiledCode.Caller caller() {
        return caller;
    }

    public Operations operations() {
        return operations;
    }

    public Coercions coercions() {
        return coercions;
    }

    /**
     * Calls the method that the receiver's class has for the symbol.
     *
     * @param isNamed whether the receiver is an enum constant that the call names
     */
    public Value virtual(Classes.Symbol symbol, Value value, boolean isNamed, List<Value> arguments, Location at) {
        Value receiver = value.exact();
        if (receiver instanceof Value.Closure closure
                && closure.javaType() instanceof JavaType.Functional type
                && type.method().equals(symbol.name())
                && type.parameters().size() == arguments.size()) {
            List<Value> passed = coercions.to(files.parameters(symbol.descriptor()), arguments, at);
            return closure.body().call(type, coercions.to(type.parameters(), passed, at), at);
        }
        String owner = Objects.requireNonNullElse(files.classOf(receiver, at), symbol.owner());
        if (isPrivate(symbol, at)) return direct(symbol, receiver, arguments, at);
        JavaMethod written = files.classes().isInSource(owner) ? files.classes().method(symbol.in(owner)) : null;
        if (written != null)
            return caller.invokeVirtual(
                    written, receiver, isNamed, coercions.to(written.parameters(), arguments, at), at);
        if (!(receiver instanceof Value.EnumValue constant)
                || !constant.javaType().hasBodies()
                || files.classes().isInSource(owner)) {
            return direct(symbol.in(owner), receiver, arguments, at);
        }
        List<String> classes = new ConstantBodies(this, constant.javaType(), at).classesFor(symbol);
        return new Overrides(operations.emitter(), at)
                .call(
                        constant,
                        arguments,
                        isNamed ? List.of(classes.get(((Constant) constant.ordinal()).intValue())) : classes,
                        (version, self, passed) -> coercions.to(
                                files.type(symbol.descriptor()), direct(symbol.in(version), self, passed, at), at));
    }

    /** Since Java 11, javac calls private methods as if they were virtual. */
    private boolean isPrivate(Classes.Symbol symbol, Location at) {
        if (ClassFileCache.isBuiltIn(symbol.owner())
                || symbol.owner().startsWith("[")
                || files.classes().isInSource(symbol.owner())) return false;
        Inherited own = Inherited.in(files.read(symbol.owner(), at), symbol);
        return own != null && (own.method().access & Opcodes.ACC_PRIVATE) != 0;
    }

    /** Calls the method that the symbol's class declares or inherits. A constructor has no receiver, and gives a record. */
    public Value direct(Classes.Symbol symbol, @Nullable Value self, List<Value> given, Location at) {
        List<Value> arguments = coercions.to(files.parameters(symbol.descriptor()), given, at);
        if (symbol.name().equals(JavaMethod.CONSTRUCTOR) && isException(symbol.owner()))
            return exception(symbol, arguments, at);
        if (ClassFileCache.isBuiltIn(symbol.owner()) || self instanceof Value.View)
            return new BuiltIns(this, at).call(symbol, self, arguments);
        if (symbol.name().equals(JavaMethod.CONSTRUCTOR)
                && !(files.classes().type(symbol.owner()) instanceof JavaType.RecordType)) {
            // javac's model has no local classes, whose names have a number.
            throw symbol.owner().matches(".*\\$\\d+\\p{Alpha}.*")
                    ? Problem.CONSTRUCT.at(at, "a local class of a compiled helper", "Declare it outside the method")
                    : Problem.ALLOCATION.at(at);
        }
        List<String> owners = new ArrayList<>(List.of(symbol.owner()));
        Inherited found = null;
        for (int i = 0; i < owners.size() && (found == null || found.isDefault()); i++) {
            if (files.classes().isInSource(owners.get(i))) {
                JavaMethod method = files.classes().method(symbol.in(owners.get(i)));
                if (method == null) continue;
                return caller.invoke(method, self, coercions.to(method.parameters(), arguments, at), at);
            }
            ClassNode owner = files.read(owners.get(i), at);
            assumeUnchanged(owner, symbol.name());
            Inherited own = Inherited.in(owner, symbol);
            if (own != null && (found == null || extend(owner, found.owner(), at))) found = own;
            supertypes(owner).filter(name -> !owners.contains(name)).toList().forEach(owners::add);
        }
        if (found != null) return run(found.owner(), found.method(), self, arguments, at);
        String base = self instanceof Value.EnumValue ? "java.lang.Enum" : symbol.owner();
        return new BuiltIns(this, at).call(symbol.in(base), self, arguments);
    }

    public boolean isException(String className) {
        return files.classes().isSubtype(className, Exceptions.THROWABLE);
    }

    private Value exception(Classes.Symbol constructor, List<Value> arguments, Location at) {
        String name = constructor.owner();
        if (ClassFileCache.isBuiltIn(name)) return Exceptions.ofJdk(name, arguments);
        if (!caller.isThrowing()) throw Problem.ALLOCATION.at(at);
        JavaMethod written = files.classes().isInSource(name) ? files.classes().method(constructor) : null;
        if (written != null) return caller.invoke(written, null, arguments, at);
        boolean wordsItself = Exceptions.WORDING.stream()
                .map(method -> files.classes().method(new Classes.Symbol(name, method, "()Ljava/lang/String;")))
                .anyMatch(method -> method == null || !ClassFileCache.isBuiltIn(method.owner()));
        Optional<Value> made = wordsItself
                ? Optional.empty()
                : caller.attempt(() -> {
                    ClassNode owner = files.read(name, at);
                    assumeUnchanged(owner, constructor.name());
                    Inherited own = Inherited.in(owner, constructor);
                    if (own == null) throw Problem.NO_CODE.at(at, name);
                    return run(owner, own.method(), null, arguments, at);
                });
        return Exceptions.ofProgram(name, arguments, made);
    }

    public Expr equal(Value.Struct a, Value b, Location at) {
        Classes.Symbol equals = new Classes.Symbol(Objects.requireNonNull(files.classOf(a, at)), "equals", EQUALS);
        return Coercions.truth(ValueKinds.scalar(direct(equals, a, List.of(b), at), at));
    }

    /** The vector types are part of the language, and mean the same in every release. */
    public void assumeUnchanged(ClassNode owner, String method) {
        if (!Intrinsics.isVector(ClassFileCache.binaryName(owner.name)))
            operations.assumptions().add(files.unchanged(owner, method));
    }

    /** A method with a body, and its class. */
    private record Inherited(ClassNode owner, MethodNode method) {
        static @Nullable Inherited in(ClassNode owner, Classes.Symbol symbol) {
            return owner.methods.stream()
                    .filter(method -> method.name.equals(symbol.name()) && method.desc.equals(symbol.descriptor()))
                    .filter(method -> (method.access & Opcodes.ACC_ABSTRACT) == 0)
                    .findFirst()
                    .map(method -> new Inherited(owner, method))
                    .orElse(null);
        }

        boolean isDefault() {
            return (owner.access & Opcodes.ACC_INTERFACE) != 0 && (method.access & Opcodes.ACC_STATIC) == 0;
        }
    }

    private static Stream<String> supertypes(ClassNode type) {
        return Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                .map(ClassFileCache::binaryName)
                .filter(name -> !ClassFileCache.isBuiltIn(name));
    }

    private boolean extend(ClassNode type, ClassNode ancestor, Location at) {
        return type == ancestor || supertypes(type).anyMatch(parent -> extend(files.read(parent, at), ancestor, at));
    }

    private Value run(ClassNode owner, MethodNode method, @Nullable Value self, List<Value> arguments, Location at) {
        String className = ClassFileCache.binaryName(owner.name);
        if (method.name.equals("values")
                && files.classes().type(className) instanceof JavaType.EnumType type
                && arguments.isEmpty()) {
            return new ImplicitMembers(operations).values(type, at);
        }
        if ((method.access & Opcodes.ACC_SYNCHRONIZED) != 0) throw ValueKinds.synchronizedCall(at);
        Body body = files.body(owner, method, at);
        files.parameters(method.desc).forEach(operations.doubles()::declared);
        operations.doubles().declared(files.type(method.desc));
        // A helper that is running may be called again with another lambda, and that is no recursion.
        Object identity = List.of(
                body,
                Stream.concat(Stream.ofNullable(self), arguments.stream())
                        .filter(Value.Closure.class::isInstance)
                        .toList());
        JavaType result =
                method.name.equals(JavaMethod.CONSTRUCTOR) ? files.classes().type(className) : files.type(method.desc);
        return caller.inside(
                identity, body.name(), result, at, () -> new Inlining(this, body, at).run(self, arguments));
    }
}
