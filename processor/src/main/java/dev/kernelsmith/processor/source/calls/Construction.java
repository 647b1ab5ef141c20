package dev.kernelsmith.processor.source.calls;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.source.Frame;
import dev.kernelsmith.processor.source.expressions.NewArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What a constructor that is not compact does with the fields of its record or class. */
public final class Construction {
    private final Frame frame;

    public Construction(Frame frame) {
        this.frame = frame;
    }

    /** Gives each field variables. One that cannot have any stands for nothing until it is set. */
    void begin(Location at) {
        JavaType.RecordType type = type();
        List<Value> fields = new ArrayList<>();
        for (int i = 0; i < type.types().size(); i++) {
            JavaType field = type.types().get(i);
            fields.add(
                    field.isData()
                            ? frame.emitter()
                                    .variables(at, "this." + type.names().get(i), ValueKinds.zero(field, at))
                            : Value.None.VOID);
        }
        frame.construct(new Value.Struct(type, fields));
    }

    /** Does what the {@code super()} does that javac adds, unless the constructor calls another itself. */
    void enter(Location call) {
        if (frame.source().statements().stream().noneMatch(Statement::isExplicitConstructorInvocationStmt))
            initialise(call);
    }

    private void initialise(Location call) {
        if (!type().isClass()) return;
        frame.scope().initialisers(type().name()).forEach((name, source) -> {
            JavaType declared = type().types().get(type().names().indexOf(name));
            Frame inner = new Frame(frame.translation(), frame.method(), source, frame.self(), call);
            set(name, new NewArrays(inner, name).initialiser(Objects.requireNonNull(source.result()), declared), call);
        });
    }

    /** Translates {@code this(...)} or {@code super()}. */
    public void delegate(ExplicitConstructorInvocationStmt call, Location at) {
        if (frame.self() == null || !frame.method().isConstructor())
            throw Problem.INVALID_JAVA.at(at, "a constructor cannot be called here");
        if (!call.isThis()) {
            initialise(at);
            return;
        }
        Value made = new MethodChoice(frame, at)
                .construct(frame.method().owner(), frame.evaluateInOrder(call.getArguments(), at));
        if (type().isData()) {
            frame.emitter().assign(at, self(), made);
            return;
        }
        requireCertain(call, type(), at);
        frame.construct(made);
    }

    /** {@return whether the target is a field that has no variables, and so is for {@link #assign}} */
    public boolean lacksVariables(String field) {
        int position = type().names().indexOf(field);
        return position >= 0 && !type().types().get(position).isData();
    }

    /** Sets such a field. */
    public Value assign(String field, Expression assignment, Value value, Location at) {
        JavaType declared = type().types().get(type().names().indexOf(field));
        requireCertain(assignment.getParentNode().orElseThrow(), declared, at);
        Value converted = frame.operations().conversions().assign(value, declared, at);
        set(field, converted, at);
        return converted;
    }

    private void set(String name, Value value, Location at) {
        int position = type().names().indexOf(name);
        List<Value> fields = new ArrayList<>(self().fields());
        if (type().types().get(position).isData()) frame.emitter().assign(at, fields.get(position), value);
        else fields.set(position, frame.emitter().snapshot(at, name, value));
        frame.construct(new Value.Struct(type(), fields));
    }

    /** The statement must always run, and what it declares must stay in scope. */
    private void requireCertain(Node statement, JavaType stored, Location at) {
        List<Statement> all = frame.source().statements();
        if (all.stream().noneMatch(each -> each.getRange().equals(statement.getRange()))
                || all.stream()
                        .anyMatch(each -> each.findFirst(ReturnStmt.class).isPresent()))
            throw ValueKinds.unstorable(stored, at);
    }

    private Value.Struct self() {
        return (Value.Struct) Objects.requireNonNull(frame.self());
    }

    private JavaType.RecordType type() {
        return (JavaType.RecordType) frame.method().result();
    }
}
