package dev.kernelsmith.processor.source.expressions;

import com.github.javaparser.ast.ArrayCreationLevel;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.Expression;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.source.Frame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates the creation of local arrays. */
public final class NewArrays {
    private final Frame frame;
    private final String name;

    /** @param name what faults and the WGSL call the array */
    public NewArrays(Frame frame, String name) {
        this.frame = frame;
        this.name = name;
    }

    /** {@return the first value of a variable of the type, which is null for {@code var}} */
    public Value initialiser(Expression expression, @Nullable JavaType type) {
        Value value = value(expression, type);
        return type == null ? value : frame.operations().conversions().assign(value, type, frame.at(expression));
    }

    /** {@return the same before it is converted to the type} */
    public Value value(Expression expression, @Nullable JavaType type) {
        Location at = frame.at(expression);
        if (expression instanceof ArrayInitializerExpr elements && type != null) return listed(elements, type, at);
        return expression instanceof ArrayCreationExpr creation ? create(creation, at) : frame.evaluate(expression);
    }

    Value create(ArrayCreationExpr creation, Location at) {
        JavaType type = frame.types().require(creation.getElementType());
        for (int i = 0; i < creation.getLevels().size(); i++) type = new JavaType.ArrayOf(type);
        if (creation.getInitializer().isPresent())
            return listed(creation.getInitializer().get(), type, at);
        List<Integer> shape = new ArrayList<>();
        for (ArrayCreationLevel level : creation.getLevels()) {
            Expression length = level.getDimension().orElseThrow(() -> Problem.ARRAY_LENGTH.at(at));
            if (!(ValueKinds.index(frame.evaluate(length), at) instanceof Constant known) || known.intValue() < 0) {
                throw Problem.ARRAY_LENGTH.at(frame.at(length));
            }
            shape.add(known.intValue());
        }
        return frame.operations().arrays().create(name, type.innermost(), shape, at);
    }

    /** {@return an array of values that have been evaluated already} */
    public Value of(List<Value> values, JavaType type, List<Integer> shape, Location at) {
        List<Value> elements = values.stream()
                .map(value -> frame.operations().conversions().assign(value, type.innermost(), at))
                .toList();
        return frame.operations().arrays().create(name, type.innermost(), shape, elements, at);
    }

    private Value listed(ArrayInitializerExpr list, JavaType type, Location at) {
        if (!(type instanceof JavaType.ArrayOf)) throw Problem.INVALID_JAVA.at(at, type + " is not an array type");
        List<Integer> shape = new ArrayList<>();
        List<Expression> level = List.of(list);
        for (JavaType rest = type; rest instanceof JavaType.ArrayOf array; rest = array.component()) {
            List<List<Expression>> rows = level.stream().map(this::elements).toList();
            shape.add(rows.isEmpty() ? 0 : rows.get(0).size());
            if (rows.stream().map(List::size).distinct().count() > 1) {
                throw ValueKinds.ragged(at);
            }
            level = rows.stream().flatMap(List::stream).toList();
        }
        return of(frame.evaluateInOrder(level, at), type, shape, at);
    }

    private List<Expression> elements(Expression row) {
        Expression list = row instanceof ArrayCreationExpr creation
                        && creation.getInitializer().isPresent()
                ? creation.getInitializer().get()
                : row;
        if (list instanceof ArrayInitializerExpr elements) return elements.getValues();
        throw ValueKinds.sharedRow(frame.at(row));
    }
}
