package dev.kernelsmith.processor.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A value computed without effects. */
public sealed interface Expr permits Constant, Variable, Input, Expr.Apply, Expr.Load, Expr.Call {
    /** The kinds of expression, for switches without a default. */
    enum Tag {
        CONSTANT,
        VARIABLE,
        INPUT,
        APPLY,
        LOAD,
        CALL
    }

    Tag tag();

    Type type();

    default List<Expr> operands() {
        return List.of();
    }

    /** {@return the same computation on other operands, simplified} */
    default Expr with(List<Expr> operands) {
        return this;
    }

    /** {@return this expression with {@code change} applied to each part, from the leaves up} */
    default Expr map(UnaryOperator<Expr> change) {
        if (operands().isEmpty()) return change.apply(this);
        List<Expr> changed = new ArrayList<>(operands().size());
        for (Expr operand : operands()) changed.add(operand.map(change));
        Expr whole = with(changed);
        // Folding may leave just a part, which must not be changed twice.
        boolean isPart = !whole.operands().equals(changed)
                && changed.stream()
                        .anyMatch(operand ->
                                operand.equals(whole) || operand.operands().contains(whole));
        return isPart ? whole : change.apply(whole);
    }

    /** {@return the same value in a form that may be computed before its checks, or without them} */
    default Expr unproven() {
        if (!contains(Load.class::isInstance)) return this;
        return map(part -> part instanceof Load load ? new Load(load.array(), load.index()) : part);
    }

    default void forEach(Consumer<Expr> action) {
        action.accept(this);
        List<Expr> operands = operands();
        for (int i = 0; i < operands.size(); i++) operands.get(i).forEach(action);
    }

    default boolean contains(Predicate<Expr> test) {
        if (test.test(this)) return true;
        List<Expr> operands = operands();
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i).contains(test)) return true;
        }
        return false;
    }

    default int size() {
        int size = 1;
        for (Expr operand : operands()) size += operand.size();
        return size;
    }

    /** {@return the size, with that of the called routines, since the device inlines them} */
    default int cost() {
        int cost = this instanceof Call call ? call.routine().size() : 1;
        for (Expr operand : operands()) cost += operand.cost();
        return cost;
    }

    /** {@return whether this itself is a load or a call, which drivers do not merge or move as they do arithmetic} */
    default boolean isCostly() {
        return this instanceof Load || this instanceof Call;
    }

    /** {@return whether this itself is a call of a routine with a branch in it}, across which drivers move nothing */
    default boolean branches() {
        return this instanceof Call call
                && Code.contains(
                        call.routine().body(),
                        inner -> !inner.bodies().isEmpty() || Code.evaluates(inner, Expr::branches));
    }

    /** {@return a name for a variable that holds this value} */
    default String hint() {
        return this instanceof Load load ? load.array().name() : "value";
    }

    default boolean is(Op op) {
        return this instanceof Apply apply && apply.op() == op;
    }

    default Expr operand(int index) {
        return operands().get(index);
    }

    /** An operation. Make one through {@link Exprs}. */
    record Apply(Op op, Type type, List<Expr> operands) implements Expr {
        @Override
        public Expr with(List<Expr> operands) {
            return Exprs.apply(op, type, operands);
        }

        @Override
        public Tag tag() {
            return Tag.APPLY;
        }
    }

    /**
     * An element. An index outside the array gives some value, and does no harm.
     *
     * @param proven whether the index is inside the array wherever this is reached with no check having failed
     */
    record Load(Array array, Expr index, boolean proven) implements Expr {
        public Load(Array array, Expr index) {
            this(array, index, false);
        }

        /** {@return the load of the same element from where it has been moved to} */
        public Load movedTo(Array other, Expr otherIndex) {
            return new Load(other, otherIndex, proven);
        }

        @Override
        public Type type() {
            return array.element().computational();
        }

        @Override
        public List<Expr> operands() {
            return List.of(index);
        }

        @Override
        public Expr with(List<Expr> operands) {
            return movedTo(array, operands.get(0));
        }

        @Override
        public Tag tag() {
            return Tag.LOAD;
        }
    }

    /** A call of a library routine. */
    record Call(Routine routine, List<Expr> operands) implements Expr {
        @Override
        public Type type() {
            return Objects.requireNonNull(routine.result()).type();
        }

        @Override
        public Expr with(List<Expr> operands) {
            return new Call(routine, List.copyOf(operands));
        }

        @Override
        public Tag tag() {
            return Tag.CALL;
        }
    }
}
