package dev.kernelsmith.processor.source.names;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ForEachStmt;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.source.Frame;
import dev.kernelsmith.processor.source.parse.Syntax;
import java.util.List;
import java.util.stream.Stream;

/** Decides what an expression that is {@code null} means where it stands. */
public final class Nulls {
    private Nulls() {}

    /** {@return the value if it is only tested or passed on, or a stand-in after a fault if Java would throw} */
    public static Value use(Value.Null value, Expression expression, Frame frame) {
        Node parent = expression.getParentNode().orElse(null);
        if (parent instanceof EnclosedExpr enclosed) return use(value, enclosed, frame);
        boolean isArgument = parent instanceof MethodCallExpr call
                && call.getArguments().stream().anyMatch(each -> each.getRange().equals(expression.getRange()));
        // An element that is null cannot even be read.
        boolean isCompared = parent instanceof BinaryExpr test
                && List.of(Op.EQUAL, Op.NOT_EQUAL).contains(Syntax.op(test.getOperator()))
                && Stream.of(test.getLeft(), test.getRight())
                        .map(Syntax::bare)
                        .allMatch(side -> side.isNameExpr() || side.isNullLiteralExpr());
        if (isArgument || isCompared) return value;
        boolean isFollowed = parent instanceof ArrayAccessExpr
                || parent instanceof FieldAccessExpr
                || parent instanceof MethodCallExpr
                || parent instanceof ForEachStmt;
        if (!isFollowed) throw ValueKinds.nullLiteral(frame.at(expression));
        return frame.operations()
                .failInstead(value.javaType(), NullPointerException.class.getName(), frame.at(expression));
    }
}
