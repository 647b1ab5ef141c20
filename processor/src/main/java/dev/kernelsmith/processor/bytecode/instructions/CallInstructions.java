package dev.kernelsmith.processor.bytecode.instructions;

import dev.kernelsmith.processor.bytecode.calls.Linker;
import dev.kernelsmith.processor.bytecode.classes.ClassFileCache;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.calls.ImplicitMembers;
import dev.kernelsmith.processor.front.calls.Messages;
import dev.kernelsmith.processor.front.calls.Sketches;
import dev.kernelsmith.processor.front.calls.UnknownCalls;
import dev.kernelsmith.processor.front.model.Classes;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Constant;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Translates one instruction that calls a method or a constructor, makes a lambda, or joins strings. */
final class CallInstructions {
    private static final String BUILDER = StringBuilder.class.getName();
    // In the recipe of a concatenation.
    private static final char ARGUMENT = '\u0001';
    private static final char CONSTANT = '\u0002';

    private final Activation activation;
    private final OperandStack stack;
    private final Location at;
    private final Linker linker;
    private final Operations operations;

    CallInstructions(Activation activation, OperandStack stack, Location at) {
        this.activation = activation;
        this.stack = stack;
        this.at = at;
        linker = activation.linker();
        operations = linker.operations();
    }

    void call(MethodInsnNode call) {
        if (Failure.isInstruction(call)) {
            operations.messages().raise(activation.value(stack.pop(), at), at);
            return;
        }
        Classes.Symbol symbol = new Classes.Symbol(ClassFileCache.binaryName(call.owner), call.name, call.desc);
        List<Operand> operands = stack.pop(org.objectweb.asm.Type.getArgumentCount(call.desc));
        if (call.getOpcode() == Opcodes.INVOKESTATIC) {
            stack.push(linker.direct(symbol, null, values(operands), at));
            return;
        }
        Operand receiver = stack.pop();
        if (receiver == Operand.Special.STANDARD_OUTPUT) {
            print(call, operands);
        } else if (receiver instanceof Operand.Builder builder) {
            build(builder, call, operands);
        } else if (call.name.equals(JavaMethod.CONSTRUCTOR)) {
            construct(receiver, symbol, operands);
        } else if (call.getOpcode() == Opcodes.INVOKESPECIAL) {
            stack.push(linker.direct(symbol, activation.value(receiver, at), values(operands), at));
        } else {
            Value self = activation.followed(receiver, at);
            Value result = linker.virtual(symbol, self, namesConstant(call, self), values(operands), at);
            stack.push(linker.coercions().to(linker.files().type(call.desc), result, at));
        }
    }

    void dynamic(InvokeDynamicInsnNode call) {
        List<Value> arguments = typed(call.desc, stack.pop(org.objectweb.asm.Type.getArgumentCount(call.desc)));
        switch (call.bsm.getName()) {
            case "metafactory", "altMetafactory" -> stack.push(closure(call, arguments));
            case "makeConcatWithConstants" -> stack.push(concatenate(call, arguments));
            default -> {
                if (!call.name.equals("equals") || !(arguments.get(0) instanceof Value.Struct record)) {
                    throw UnknownCalls.of(activation.body().name() + "'s " + call.name, at);
                }
                stack.push(Scalar.of(ImplicitMembers.equalComponents(
                        record, arguments.get(1), (a, b) -> linker.equal(a, b, at), operations.emitter(), at)));
            }
        }
    }

    private boolean namesConstant(MethodInsnNode call, Value receiver) {
        return receiver instanceof Value.EnumValue constant
                && constant.ordinal() instanceof Constant
                && activation.body().webs().receiverOf(call) instanceof FieldInsnNode read
                && read.getOpcode() == Opcodes.GETSTATIC;
    }

    private void construct(Operand receiver, Classes.Symbol symbol, List<Operand> operands) {
        if (receiver == Operand.Special.UNFINISHED) {
            if (JavaType.RecordType.BASES.contains(symbol.owner())) return;
            Value result = linker.direct(symbol, null, values(operands), at);
            if (!(result instanceof Value.Struct made)) {
                activation.storeResult(result, at);
                return;
            }
            for (int i = 0; i < made.fields().size(); i++)
                activation.storeField(
                        made.javaType().names().get(i), made.fields().get(i), at);
            return;
        }
        // The copy of the new object, which is left when the constructor returns.
        stack.pop();
        if (symbol.owner().equals(BUILDER) && operands.isEmpty()) stack.push(new Operand.Builder(Value.Text.of("")));
        else stack.push(linker.direct(symbol, null, values(operands), at));
    }

    private void print(MethodInsnNode call, List<Operand> operands) {
        List<Value> arguments = typed(call.desc, operands).stream()
                .flatMap(value -> value instanceof Value.Arguments array ? array.elements().stream() : Stream.of(value))
                .toList();
        operations.messages().print(call.name, arguments, at);
        if (!call.desc.endsWith("V")) stack.push(Operand.Special.STANDARD_OUTPUT);
    }

    private void build(Operand.Builder builder, MethodInsnNode call, List<Operand> operands) {
        if (call.name.equals("toString")) {
            stack.push(builder.text());
        } else if (call.name.equals("append") && operands.size() == 1) {
            stack.push(new Operand.Builder(
                    builder.text().followedBy(text(typed(call.desc, operands).get(0)))));
        } else {
            throw Problem.STRING.at(at);
        }
    }

    private Value concatenate(InvokeDynamicInsnNode call, List<Value> arguments) {
        Iterator<Value> values = arguments.iterator();
        Iterator<Object> constants = List.of(call.bsmArgs).iterator();
        String recipe = (String) constants.next();
        Value.Text text = Value.Text.of("");
        for (int i = 0; i < recipe.length(); i++) {
            char letter = recipe.charAt(i);
            text = text.followedBy(
                    switch (letter) {
                        case ARGUMENT -> shown(values.next());
                        case CONSTANT -> Value.Text.of(constants.next().toString());
                        default -> Value.Text.of(String.valueOf(letter));
                    });
        }
        return text;
    }

    private Value closure(InvokeDynamicInsnNode lambda, List<Value> given) {
        List<Value> captured = given.stream()
                .map(value -> operations.emitter().snapshot(at, "captured", value))
                .toList();
        Handle target = (Handle) lambda.bsmArgs[1];
        String instantiated = ((org.objectweb.asm.Type) lambda.bsmArgs[2]).getDescriptor();
        ClassFileCache files = linker.files();
        JavaType type = new JavaType.Functional(
                files.type(lambda.desc).toString(),
                lambda.name,
                files.parameters(instantiated),
                files.type(instantiated));
        Classes.Symbol symbol =
                new Classes.Symbol(ClassFileCache.binaryName(target.getOwner()), target.getName(), target.getDesc());
        return new Value.Closure(type, (called, arguments, call) -> {
            List<Value> all =
                    Stream.concat(captured.stream(), arguments.stream()).toList();
            // A lambda's body has lines of its own. What a method reference does, it does where it is written.
            Location place = symbol.name().startsWith("lambda$") ? call : at;
            Value result = switch (target.getTag()) {
                case Opcodes.H_INVOKESTATIC, Opcodes.H_NEWINVOKESPECIAL -> linker.direct(symbol, null, all, place);
                case Opcodes.H_INVOKESPECIAL -> linker.direct(symbol, all.get(0), all.subList(1, all.size()), place);
                default -> linker.virtual(symbol, all.get(0), false, all.subList(1, all.size()), place);
            };
            return linker.coercions().to(called.result(), result, call);
        });
    }

    /** The stack cannot see into a message, so its values are saved at once. */
    private Value.Text text(Value value) {
        return shown(operations.emitter().snapshot(at, "shown", value));
    }

    private Value.Text shown(Value value) {
        return linker.caller().isThrowing() ? Sketches.of(value) : Messages.text(value, at);
    }

    private List<Value> typed(String descriptor, List<Operand> operands) {
        return linker.coercions().to(linker.files().parameters(descriptor), values(operands), at);
    }

    private List<Value> values(List<Operand> operands) {
        return operands.stream()
                .map(operand -> activation.valueOrNull(operand, at))
                .toList();
    }
}
