package dev.kernelsmith.processor.source.names;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.CompactConstructorDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.BlockStmt;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaField;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.source.Frame;
import dev.kernelsmith.processor.source.Translation;
import dev.kernelsmith.processor.source.expressions.NewArrays;
import dev.kernelsmith.processor.source.parse.ClassSource;
import dev.kernelsmith.processor.source.parse.MethodSource;
import dev.kernelsmith.processor.source.parse.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The members of a {@link ClassSource}, as one kernel's translation finds them. */
public final class ParsedClass {
    private final String name;
    private final ClassSource source;
    private final Translation translation;
    private final Scope outer;
    private final Scope inside;
    private final List<String> supertypes = new ArrayList<>();
    private final Map<JavaMethod, BodyDeclaration<?>> written = new HashMap<>();
    private final Map<JavaMethod, MethodSource> sources = new HashMap<>();
    private JavaType type;

    private ParsedClass(String name, ClassSource source, Translation translation) {
        this.name = name;
        this.source = source;
        this.translation = translation;
        outer = source.setting().scope();
        inside = new ParsedScope(outer, this, true);
        type = new JavaType.Named(name);
    }

    static ParsedClass ofConstant(String name, ClassSource source, Translation translation, JavaType.EnumType type) {
        ParsedClass body = new ParsedClass(name, source, translation);
        body.type = type;
        body.supertypes.add(type.name());
        return body;
    }

    static ParsedClass ofRecord(String name, RecordDeclaration record, Frame frame) {
        if (record.getTypeParameters().isNonEmpty())
            throw Problem.TYPE.at(frame.at(record), record.getName() + "<...>");
        ParsedClass parsed = new ParsedClass(
                name,
                new ClassSource(
                        record, record.getMembers(), frame.source().setting().in(frame.scope())),
                frame.translation());
        WrittenTypes types = parsed.frame().types();
        List<JavaType> components =
                record.getParameters().stream().map(types::of).toList();
        for (JavaType component : components) {
            if (component.innermost() instanceof JavaType.Named)
                throw ValueKinds.unavailable(component, frame.at(record));
        }
        parsed.type = new JavaType.RecordType(name, name, names(record.getParameters()), components, false);
        parsed.supertypes.add(Record.class.getName());
        record.getImplementedTypes().forEach(each -> parsed.supertypes.add(types.className(each, frame.at(each))));
        return parsed;
    }

    /** {@return a name that no other class has} */
    String name() {
        return name;
    }

    /** {@return the type of {@code this}} */
    public JavaType type() {
        return type;
    }

    /** {@return the scope of its methods} */
    Scope inside() {
        return inside;
    }

    boolean isCalled(String simpleName) {
        return source.declaration() instanceof RecordDeclaration record
                && record.getNameAsString().equals(simpleName);
    }

    boolean isSubtypeOf(String supertype) {
        return supertypes.stream().anyMatch(parent -> outer.isSubtype(parent, supertype));
    }

    /** Refuses a class that is declared in this one, rather than let its name stand for another. */
    void refuseMemberClass(String simpleName) {
        for (TypeDeclaration<?> member : source.members(TypeDeclaration.class)) {
            if (member.getNameAsString().equals(simpleName)) {
                throw Problem.CONSTRUCT.at(
                        locate(member),
                        "a class inside a local record or the body of an enum constant",
                        "Declare it outside");
            }
        }
    }

    List<String> supertypes() {
        return supertypes;
    }

    /** {@return those that it has, each before any that it overrides} */
    List<JavaMethod> methods(String method) {
        if (method.equals(JavaMethod.CONSTRUCTOR)) return constructors();
        List<JavaMethod> found = new ArrayList<>();
        for (MethodDeclaration each : source.members(MethodDeclaration.class)) {
            if (each.getNameAsString().equals(method))
                found.add(describe(each, method, frame().types().of(each.getType()), each.isStatic()));
        }
        if (type instanceof JavaType.RecordType record) {
            int position = record.names().indexOf(method);
            if (position >= 0)
                found.add(new JavaMethod(name, method, List.of(), record.types().get(position), false, false));
            if (method.equals("equals"))
                found.add(new JavaMethod(
                        name,
                        method,
                        List.of(JavaType.Named.OBJECT),
                        new JavaType.Primitive(Type.BOOLEAN),
                        false,
                        false));
        }
        for (String parent : supertypes) {
            // A record's supertypes are interfaces, whose static methods it does not inherit.
            outer.methods(parent, method).stream()
                    .filter(each -> !outer.isPrivate(each) && !(each.isStatic() && type instanceof JavaType.RecordType))
                    .forEach(found::add);
        }
        return found;
    }

    private List<JavaMethod> constructors() {
        RecordDeclaration record = (RecordDeclaration) source.declaration();
        JavaMethod canonical = new JavaMethod(
                name,
                JavaMethod.CONSTRUCTOR,
                ((JavaType.RecordType) type).types(),
                type,
                true,
                isVarargs(record.getParameters()));
        source.members(CompactConstructorDeclaration.class).forEach(compact -> written.put(canonical, compact));
        List<JavaMethod> found = new ArrayList<>();
        for (ConstructorDeclaration each : source.members(ConstructorDeclaration.class))
            found.add(describe(each, JavaMethod.CONSTRUCTOR, type, true));
        found.add(canonical);
        return found;
    }

    private JavaMethod describe(CallableDeclaration<?> member, String method, JavaType result, boolean isStatic) {
        if (member.getTypeParameters().isNonEmpty()) {
            throw Problem.CONSTRUCT.at(
                    locate(member),
                    "a generic method in a local record or the body of an enum constant",
                    "Declare it outside");
        }
        JavaMethod described = new JavaMethod(
                name,
                method,
                member.getParameters().stream().map(frame().types()::of).toList(),
                result,
                isStatic,
                isVarargs(member.getParameters()));
        written.put(described, member);
        return described;
    }

    boolean isWritten(JavaMethod method) {
        return written.containsKey(method);
    }

    @Nullable
    MethodSource source(JavaMethod method) {
        return isWritten(method)
                ? sources.computeIfAbsent(method, key -> read(Objects.requireNonNull(written.get(key)), key))
                : null;
    }

    private MethodSource read(BodyDeclaration<?> member, JavaMethod method) {
        if (member instanceof CompactConstructorDeclaration compact)
            return source(compact.getBody(), ((JavaType.RecordType) type).names());
        if (member instanceof ConstructorDeclaration constructor)
            return source(constructor.getBody(), names(constructor.getParameters()));
        MethodDeclaration plain = (MethodDeclaration) member;
        if (plain.isSynchronized()) throw ValueKinds.synchronizedCall(locate(member));
        return source(
                plain.getBody().orElseThrow(() -> Problem.NO_CODE.at(locate(member), method)),
                names(plain.getParameters()));
    }

    private MethodSource source(BlockStmt body, List<String> parameterNames) {
        return new MethodSource(body, false, parameterNames, source.setting().in(inside));
    }

    @Nullable
    JavaField field(String field) {
        if (type instanceof JavaType.RecordType record && record.names().contains(field)) {
            return new JavaField(name, field, record.types().get(record.names().indexOf(field)), false, true, null);
        }
        for (FieldDeclaration declaration : source.members(FieldDeclaration.class)) {
            for (VariableDeclarator variable : declaration.getVariables()) {
                if (variable.getNameAsString().equals(field)) return constant(variable, declaration.isFinal());
            }
        }
        return supertypes.stream()
                .map(parent -> outer.field(parent, field))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The runtime could not find any other field, as the class has no name yet. */
    private JavaField constant(VariableDeclarator variable, boolean isFinal) {
        Frame frame = frame();
        Location at = locate(variable);
        Expression initialiser = variable.getInitializer().orElse(null);
        if (isFinal
                && initialiser != null
                && frame.types().of(variable.getType()) instanceof JavaType.Primitive primitive) {
            Value value = translation.inside(
                    List.of(this, variable.getNameAsString()),
                    variable.getNameAsString(),
                    primitive,
                    at,
                    () -> frame.emitter()
                            .capture(() -> new NewArrays(frame, "array").initialiser(initialiser, primitive))
                            .result());
            if (value instanceof Scalar scalar && scalar.isConstant())
                return new JavaField(name, variable.getNameAsString(), primitive, true, true, scalar.boxed());
        }
        throw ValueKinds.unreadableField(at);
    }

    /** {@return a frame for what stands outside its methods} */
    private Frame frame() {
        JavaMethod none = new JavaMethod(name, "<clinit>", List.of(), JavaType.Named.VOID, true, false);
        return new Frame(translation, none, source(new BlockStmt(), List.of()), null, null);
    }

    private Location locate(Node node) {
        return source.setting().locations().apply(node, null);
    }

    private static boolean isVarargs(List<Parameter> parameters) {
        return parameters.stream().anyMatch(Parameter::isVarArgs);
    }

    private static List<String> names(List<Parameter> parameters) {
        return parameters.stream().map(Parameter::getNameAsString).toList();
    }
}
