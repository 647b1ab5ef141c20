package dev.kernelsmith.processor.source.names;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.NameExpr;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaField;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.source.Frame;
import dev.kernelsmith.processor.source.parse.Scope;
import dev.kernelsmith.processor.source.parse.Syntax;

/** Finds what a simple or dotted name stands for: a variable first, then a class, then a package. */
public final class Names {
    /** What a name stands for. */
    public sealed interface Meaning {}

    /** A local variable, an array's length, or any expression that is no name. */
    public record Evaluated(Value value) implements Meaning {}

    public record Field(JavaField field) implements Meaning {}

    public record ClassName(String name) implements Meaning {}

    /** A package, or nothing at all. */
    record Unknown(String name) implements Meaning {}

    private final Frame frame;
    private final Scope scope;

    public Names(Frame frame) {
        this.frame = frame;
        scope = frame.scope();
    }

    public Value value(Expression expression) {
        return value(resolve(expression), frame.at(expression));
    }

    public Value value(Meaning meaning, Location at) {
        if (meaning instanceof Evaluated evaluated) return evaluated.value();
        if (meaning instanceof Field field) return frame.operations().read(frame.self(), field.field(), at);
        if (meaning instanceof ClassName type)
            throw Problem.INVALID_JAVA.at(at, type.name() + " is a class, not a value");
        String name = ((Unknown) meaning).name();
        throw name.contains(".") || Character.isUpperCase(name.charAt(0))
                ? ValueKinds.missingClass(name, at)
                : Problem.INVALID_JAVA.at(at, "cannot find symbol `" + name + "`");
    }

    public Meaning resolve(Expression expression) {
        if (expression instanceof NameExpr simple) {
            Meaning meaning = simple(simple.getNameAsString());
            return meaning instanceof Evaluated local && local.value() instanceof Value.Null none
                    ? new Evaluated(Nulls.use(none, simple, frame))
                    : meaning;
        }
        if (expression instanceof FieldAccessExpr access) {
            if (frame.isInConstant() && Syntax.bare(access.getScope()).isThisExpr())
                return member(new ClassName(frame.method().owner()), access.getNameAsString(), frame.at(access));
            if (access.getScope().isSuperExpr() && frame.self() instanceof Value.EnumValue self)
                return member(new Evaluated(self), access.getNameAsString(), frame.at(access));
            return member(resolve(access.getScope()), access.getNameAsString(), frame.at(access));
        }
        return new Evaluated(frame.evaluate(expression));
    }

    /** {@return whether the name is that of an enum constant} */
    public static boolean isConstant(Meaning meaning) {
        return meaning instanceof Field named && named.field().isEnumConstant();
    }

    public Meaning resolve(String dotted, Location at) {
        if (frame.locals().isNull(dotted.replaceFirst("\\..*", ""))) throw ValueKinds.nullLiteral(at);
        int dot = dotted.lastIndexOf('.');
        return dot < 0 ? simple(dotted) : member(resolve(dotted.substring(0, dot), at), dotted.substring(dot + 1), at);
    }

    private Meaning simple(String name) {
        Value local = frame.locals().get(name);
        if (local != null) return new Evaluated(local);
        JavaField field = scope.field(name);
        if (field != null) return new Field(field);
        String type = scope.type(name);
        return type != null ? new ClassName(type) : new Unknown(name);
    }

    private Meaning member(Meaning container, String name, Location at) {
        if (container instanceof Unknown unknown) {
            String type = scope.type(unknown.name(), name);
            return type != null ? new ClassName(type) : new Unknown(unknown.name() + "." + name);
        }
        if (container instanceof ClassName owner) {
            JavaField field = scope.field(owner.name(), name);
            if (field != null) return new Field(field);
            String type = scope.type(owner.name(), name);
            if (type != null) return new ClassName(type);
            throw Problem.INVALID_JAVA.at(at, owner.name() + " has no field `" + name + "`");
        }
        Value value = value(container, at);
        if (value instanceof Value.View array && name.equals("length")) return new Evaluated(Scalar.of(array.length()));
        JavaField field = value.isInstance()
                ? frame.scopeFor(value.javaType()).field(value.javaType().toString(), name)
                : null;
        if (field != null) return new Evaluated(frame.operations().read(value, field, at));
        throw Problem.INVALID_JAVA.at(at, value.javaType() + " has no field `" + name + "`");
    }
}
