package dev.kernelsmith.processor.lower;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A list of statements under construction, all at one place in the source. */
final class Steps {
    private final Location at;
    private final List<Stmt> code = new ArrayList<>();

    Steps(Location at) {
        this.at = at;
    }

    List<Stmt> code() {
        return code;
    }

    Variable declare(String name, Expr value) {
        return Code.declare(code, at, name, value);
    }

    /** {@return the value in a form that later statements do not change} */
    Expr keep(String name, Expr value) {
        return value instanceof Constant ? value : declare(name, value);
    }

    void declare(Variable variable, Expr value) {
        code.add(new Stmt.Declare(at, variable, value));
    }

    void assign(Variable variable, Expr value) {
        code.add(new Stmt.Assign(at, variable, value));
    }

    void add(Stmt statement) {
        code.add(statement);
    }

    /** @param index inside the array */
    void store(Array array, Expr index, Expr value) {
        code.add(new Stmt.Store(at, array, index, value, true));
    }

    /** Waits for the workgroup. Only the first barrier of an operation need cover buffers. */
    void barrier(boolean buffers) {
        code.add(new Stmt.Barrier(at, buffers));
    }

    Variable subgroup(GroupOp op, Expr value) {
        Variable result = new Variable("part", value.type());
        code.add(new Stmt.Collective(at, result, "", true, op, List.of(value)));
        return result;
    }

    /** {@return the value that another lane of the subgroup has} */
    Variable shuffle(Expr value, Expr lane) {
        Variable result = new Variable("other", value.type());
        code.add(new Stmt.Collective(at, result, "", true, GroupOp.PICK, List.of(value, lane)));
        return result;
    }

    /** {@return whether the condition holds anywhere in the workgroup}, for a target that has an instruction for that */
    Variable vote(Expr condition) {
        Variable result = new Variable("any", Type.BOOLEAN);
        code.add(new Stmt.Collective(at, result, "", false, GroupOp.ANY, List.of(condition)));
        return result;
    }

    /**
     * Reads the first element of a shared array between two barriers. Standard WGSL lets only a value that is read so
     * decide whether a barrier is reached.
     */
    Variable loadTogether(Array shared) {
        Expr first = new Expr.Load(shared, Constant.ZERO);
        Variable result = new Variable("agreed", first.type());
        code.add(new Stmt.Collective(at, result, "", false, GroupOp.PICK, List.of(first)));
        return result;
    }

    void when(Expr condition, Consumer<Steps> then) {
        choose(condition, then, otherwise -> {});
    }

    void choose(Expr condition, Consumer<Steps> then, Consumer<Steps> otherwise) {
        code.add(new Stmt.If(at, condition, build(then), build(otherwise)));
    }

    /** Repeats the body for each index from 0 up to, but without, {@code count}. */
    void repeat(Expr count, BiConsumer<Steps, Expr> body) {
        Variable index = declare("index", Constant.ZERO);
        Label end = new Label("loop");
        code.add(new Stmt.Loop(at, end, build(pass -> {
            pass.code.add(Code.breakIf(at, Exprs.of(Op.GREATER_OR_EQUAL, index, count), end));
            body.accept(pass, index);
            pass.assign(index, Exprs.add(index, 1));
        })));
    }

    private List<Stmt> build(Consumer<Steps> builder) {
        Steps inner = new Steps(at);
        builder.accept(inner);
        return inner.code;
    }
}
