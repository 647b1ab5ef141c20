package dev.kernelsmith.processor.ir;

import dev.kernelsmith.processor.diagnostic.Location;
import java.util.ArrayList;
import java.util.List;

/** A step of a routine. {@link Code} has the ways to search and rewrite lists of them. */
public sealed interface Stmt {
    /** The kinds of statement. A switch on these has no default, so that javac shows each place that a new kind concerns. */
    enum Tag {
        DECLARE,
        DECLARE_ARRAY,
        ASSIGN,
        STORE,
        ATOMIC,
        CHECK,
        WARN,
        PRINT,
        BARRIER,
        COLLECTIVE,
        IF,
        BLOCK,
        LOOP,
        BREAK,
        REGION
    }

    Tag tag();

    Location at();

    /** {@return the expressions that this statement itself evaluates} */
    default List<Expr> operands() {
        return List.of();
    }

    default List<List<Stmt>> bodies() {
        return List.of();
    }

    /** {@return the same statement with other {@link #operands} and {@link #bodies}} */
    default Stmt with(List<Expr> operands, List<List<Stmt>> bodies) {
        return this;
    }

    /** A statement that declares a variable and gives it its first value. */
    sealed interface Definition extends Stmt {
        Variable variable();

        Definition defining(Variable other);
    }

    /** A statement that a break can leave. */
    sealed interface Labelled extends Stmt {
        Label label();

        List<Stmt> body();

        @Override
        default List<List<Stmt>> bodies() {
            return List.of(body());
        }
    }

    /** A statement that changes an element, or reads one atomically. */
    sealed interface Write extends Stmt {
        Array array();

        Expr index();

        /** {@return whether the index is inside the array, as for {@link Expr.Load#proven}} If not, an index outside does no harm. */
        boolean proven();

        Write withProof(boolean isProven);

        /** {@return whether the element may be another afterwards} */
        default boolean changes() {
            return true;
        }
    }

    /** Declares a variable. */
    record Declare(Location at, Variable variable, Expr value) implements Definition {
        @Override
        public List<Expr> operands() {
            return List.of(value);
        }

        @Override
        public Stmt with(List<Expr> operands, List<List<Stmt>> bodies) {
            return new Declare(at, variable, operands.get(0));
        }

        @Override
        public Definition defining(Variable other) {
            return new Declare(at, other, value);
        }

        @Override
        public Tag tag() {
            return Tag.DECLARE;
        }
    }

    /**
     * Declares a local array.
     *
     * @param cleared whether it must start as zeros. If not, no element's first value is ever used.
     */
    record DeclareArray(Location at, Array array, boolean cleared) implements Stmt {
        public DeclareArray(Location at, Array array) {
            this(at, array, true);
        }

        @Override
        public Tag tag() {
            return Tag.DECLARE_ARRAY;
        }
    }

    /** Changes a variable. */
    record Assign(Location at, Variable variable, Expr value) implements Stmt {
        @Override
        public List<Expr> operands() {
            return List.of(value);
        }

        @Override
        public Stmt with(List<Expr> operands, List<List<Stmt>> bodies) {
            return new Assign(at, variable, operands.get(0));
        }

        @Override
        public Tag tag() {
            return Tag.ASSIGN;
        }
    }

    /** Stores a value that is already in the range of the element type. */
    record Store(Location at, Array array, Expr index, Expr value, boolean proven) implements Write {
        /** {@return the store to the same element where it has been moved to} */
        public Store movedTo(Array other, Expr otherIndex, Expr otherValue) {
            return new Store(at, other, otherIndex, otherValue, proven);
        }

        @Override
        public Write withProof(boolean isProven) {
            return new Store(at, array, index, value, isProven);
        }

        @Override
        public List<Expr> operands() {
            return List.of(index, value);
        }

        @Override
        public Stmt with(List<Expr> operands, List<List<Stmt>> bodies) {
            return movedTo(array, operands.get(0), operands.get(1));
        }

        @Override
        public Tag tag() {
            return Tag.STORE;
        }
    }

    /** Reads the element at the first operand, and updates it with any others. */
    record Atomic(Location at, Variable variable, AtomicOp op, Array array, List<Expr> operands, boolean proven)
            implements Definition, Write {
        @Override
        public Write withProof(boolean isProven) {
            return new Atomic(at, variable, op, array, operands, isProven);
        }

        @Override
        public Expr index() {
            return operands.get(0);
        }

        @Override
        public boolean changes() {
            return op != AtomicOp.GET;
        }

        @Override
        public Stmt with(List<Expr> operands, List<List<Stmt>> bodies) {
            return new Atomic(at, variable, op, array, operands, proven);
        }

        @Override
        public Definition defining(Variable other) {
            return new Atomic(at, other, op, array, operands, proven);
        }

        @Override
        public Tag tag() {
            return Tag.ATOMIC;
        }
    }

    /** Records a fault, with the values for its message, unless {@code holds}. Execution goes on. */
    record Check(Location at, Expr holds, FaultSite site, List<Expr> values) implements Stmt {
        @Override
        public List<Expr> operands() {
            List<Expr> operands = new ArrayList<>(1 + values.size());
            operands.add(holds);
            operands.addAll(values);
            return operands;
        }

        @Override
        public Stmt with(List<Expr> operands, List<List<Stmt>> bodies) {
            return new Check(at, operands.get(0), site, operands.subList(1, operands.size()));
        }

        @Override
        public Tag tag() {
            return Tag.CHECK;
        }
    }

    /** Has the host log the site's message, once for the kernel. */
    record Warn(Location at, FaultSite site) implements Stmt {
        @Override
        public Tag tag() {
            return Tag.WARN;
        }
    }

    /** Sends text to the host's standard output. */
    record Print(Location at, Template text, List<Expr> operands) implements Stmt {
        @Override
        public Stmt with(List<Expr> operands, List<List<Stmt>> bodies) {
            return new Print(at, text, operands);
        }

        @Override
        public Tag tag() {
            return Tag.PRINT;
        }
    }

    /** Waits for the workgroup, and shows it the writes so far to shared memory and, if so marked, to buffers. */
    record Barrier(Location at, boolean buffers) implements Stmt {
        @Override
        public Tag tag() {
            return Tag.BARRIER;
        }
    }

    /**
     * Combines values across the workgroup, which is also a barrier, or across the subgroup.
     *
     * @param call the Java method, for messages
     */
    record Collective(Location at, Variable variable, String call, boolean subgroup, GroupOp op, List<Expr> operands)
            implements Definition {
        /** {@return whether this only reads a shared array's first element between two barriers} */
        public boolean loadsTogether() {
            return op == GroupOp.PICK && !subgroup && operands.size() == 1;
        }

        @Override
        public Stmt with(List<Expr> operands, List<List<Stmt>> bodies) {
            return new Collective(at, variable, call, subgroup, op, operands);
        }

        @Override
        public Definition defining(Variable other) {
            return new Collective(at, other, call, subgroup, op, operands);
        }

        @Override
        public Tag tag() {
            return Tag.COLLECTIVE;
        }
    }

    /** Chooses. Its location is that of the condition. */
    record If(Location at, Expr condition, List<Stmt> then, List<Stmt> otherwise) implements Stmt {
        public If(Location at, Expr condition, List<Stmt> then) {
            this(at, condition, then, List.of());
        }

        @Override
        public List<Expr> operands() {
            return List.of(condition);
        }

        @Override
        public List<List<Stmt>> bodies() {
            return List.of(then, otherwise);
        }

        @Override
        public Stmt with(List<Expr> operands, List<List<Stmt>> bodies) {
            return new If(at, operands.get(0), bodies.get(0), bodies.get(1));
        }

        @Override
        public Tag tag() {
            return Tag.IF;
        }
    }

    /** Runs its body once. */
    record Block(Location at, Label label, List<Stmt> body) implements Labelled {
        @Override
        public Stmt with(List<Expr> operands, List<List<Stmt>> bodies) {
            return new Block(at, label, bodies.get(0));
        }

        @Override
        public Tag tag() {
            return Tag.BLOCK;
        }
    }

    /** Repeats its body until a break. Java's {@code continue} is a break out of a block inside it. */
    record Loop(Location at, Label label, List<Stmt> body) implements Labelled {
        @Override
        public Stmt with(List<Expr> operands, List<List<Stmt>> bodies) {
            return new Loop(at, label, bodies.get(0));
        }

        @Override
        public Tag tag() {
            return Tag.LOOP;
        }
    }

    /** Goes on after the statement that has the label. */
    record Break(Location at, Label label) implements Stmt {
        @Override
        public Tag tag() {
            return Tag.BREAK;
        }
    }

    /** Marks what one piece of Java became, for the overshoot guard, which removes the marks. */
    record Region(Location at, Kind kind, List<Stmt> body) implements Stmt {
        /** What the piece is. */
        public enum Kind {
            /** A statement whose last step writes an element. */
            WRITE,
            /** What every invocation must run: a call with a barrier or collective, its arguments, or a condition that decides on it. */
            CONVERGENT,
            /** A switch expression with statements and such a call, which the guard cannot take apart. */
            INDIVISIBLE
        }

        public boolean isWrite() {
            return kind == Kind.WRITE;
        }

        @Override
        public List<List<Stmt>> bodies() {
            return List.of(body);
        }

        @Override
        public Stmt with(List<Expr> operands, List<List<Stmt>> bodies) {
            return new Region(at, kind, bodies.get(0));
        }

        @Override
        public Tag tag() {
            return Tag.REGION;
        }
    }
}
