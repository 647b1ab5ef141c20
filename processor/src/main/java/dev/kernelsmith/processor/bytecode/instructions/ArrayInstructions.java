package dev.kernelsmith.processor.bytecode.instructions;

import dev.kernelsmith.processor.bytecode.calls.Linker;
import dev.kernelsmith.processor.bytecode.classes.ClassFileCache;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.operators.ArrayAccess;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Translates one instruction that makes, measures, reads or writes an array. */
final class ArrayInstructions {
    /** The descriptors for the operand of {@code NEWARRAY}, from {@code T_BOOLEAN} on. */
    private static final String ELEMENTS = "ZCFDBSIJ";

    /** The JVM's own limit on a call's arguments. */
    private static final int MOST_OBJECTS = 255;

    private final Activation activation;
    private final OperandStack stack;
    private final Location at;
    private final Linker linker;
    private final ArrayAccess arrays;

    ArrayInstructions(Activation activation, OperandStack stack, Location at) {
        this.activation = activation;
        this.stack = stack;
        this.at = at;
        linker = activation.linker();
        arrays = linker.operations().arrays();
    }

    void execute(int index) {
        AbstractInsnNode instruction = activation.body().instruction(index);
        int opcode = instruction.getOpcode();
        ClassFileCache files = linker.files();
        if (opcode <= Opcodes.SALOAD) {
            load();
        } else if (opcode <= Opcodes.SASTORE) {
            store(instruction);
        } else if (opcode == Opcodes.ARRAYLENGTH) {
            stack.push(Scalar.of(array(stack.pop()).length()));
        } else if (instruction instanceof IntInsnNode primitives) {
            int element = primitives.operand - Opcodes.T_BOOLEAN;
            create(index, files.type("[" + ELEMENTS.charAt(element)), 1);
        } else if (instruction instanceof TypeInsnNode objects) {
            create(index, new JavaType.ArrayOf(files.named(objects.desc)), 1);
        } else if (instruction instanceof MultiANewArrayInsnNode nested) {
            create(index, files.type(nested.desc), nested.dims);
        } else {
            throw Problem.CONSTRUCT.at(at, "`synchronized`", "Use Atomics or Workgroup.barrier()");
        }
    }

    private void create(int index, JavaType type, int lengths) {
        List<Integer> shape = new ArrayList<>();
        for (Operand length : stack.pop(lengths)) {
            if (!(number(length) instanceof Constant known) || known.intValue() < 0) throw Problem.ARRAY_LENGTH.at(at);
            shape.add(known.intValue());
        }
        if (type.toString().equals("java.lang.Object[]") && shape.get(0) <= MOST_OBJECTS) {
            stack.push(new Operand.Objects(new ArrayList<>(Collections.nCopies(shape.get(0), Value.None.VOID))));
            return;
        }
        String name = activation.body().nameOfResult(index);
        while (shape.size() < type.dimensions() && shape.contains(0)) shape.add(0);
        if (shape.size() == type.dimensions()) stack.push(arrays.create(name, type.innermost(), shape, at));
        else if (lengths == 1) stack.push(new Operand.Rows(name, shape.get(0), new ArrayList<>()));
        else throw ValueKinds.sharedRow(at);
    }

    private void load() {
        Expr index = number(stack.pop());
        Operand array = stack.pop();
        if (!(array instanceof Operand.SwitchMap map)) {
            stack.push(arrays.read(array(array), index, at));
            return;
        }
        Emitter emitter = linker.operations().emitter();
        Expr ordinal = emitter.reusable(at, "ordinal", index);
        Expr number = Constant.ZERO;
        for (int i = 0; i < map.cases().size(); i++) {
            if (map.cases().get(i) == 0) continue;
            Expr matches = Exprs.of(Op.EQUAL, ordinal, Constant.of(i));
            number = emitter.bounded(
                    at, Exprs.select(matches, Constant.of(map.cases().get(i)), number));
        }
        stack.push(Scalar.of(number));
    }

    private void store(AbstractInsnNode instruction) {
        Value value = activation.value(stack.pop(), at);
        Expr index = number(stack.pop());
        Operand array = stack.pop();
        if (array instanceof Operand.Objects objects && index instanceof Constant known) {
            objects.elements()
                    .set(known.intValue(), linker.operations().emitter().snapshot(at, "argument", value));
            return;
        }
        if (array instanceof Operand.Rows rows) {
            if (!endsNewArray(instruction.getPrevious())
                    || !index.equals(Constant.of(rows.rows().size()))) throw ValueKinds.sharedRow(at);
            rows.rows().add(ValueKinds.array(value, at));
            if (rows.rows().size() < rows.length()) return;
            stack.pop();
            stack.push(arrays.stack(rows.name(), rows.rows(), at));
            return;
        }
        Value.View view = array(array);
        Expr position = arrays.position(view, index, at);
        arrays.store(view, position, linker.coercions().to(view.element(), value, at), at);
    }

    /** Nothing else can refer to such an array, so a copy of it will do. */
    private static boolean endsNewArray(AbstractInsnNode last) {
        int opcode = last.getOpcode();
        if (opcode < 0) return endsNewArray(last.getPrevious());
        return (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE)
                || opcode == Opcodes.NEWARRAY
                || opcode == Opcodes.ANEWARRAY
                || opcode == Opcodes.MULTIANEWARRAY;
    }

    private Expr number(Operand operand) {
        return Coercions.number(ValueKinds.scalar(activation.value(operand, at), at))
                .expr();
    }

    private Value.View array(Operand operand) {
        return ValueKinds.array(activation.followed(operand, at), at);
    }
}
