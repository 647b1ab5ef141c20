package dev.kernelsmith.processor.source;

import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.references.ArrayForms;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Reduction;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.source.calls.InlinedCall;
import dev.kernelsmith.processor.source.parse.MethodSource;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates kernels from source. One instance serves a whole compilation, which shares the library's routines. */
public final class SourceFrontEnd {
    private final SourceLibrary library = new SourceLibrary();

    /** A method at which translation starts. */
    public record Method(JavaMethod declared, MethodSource source) {}

    /**
     * @param combiner the method of {@code reduceBy}, if the kernel names one
     * @throws CompileError with every error in the kernel and its helpers
     */
    public TranslatedKernel translate(
            Signature signature, int recursionDepth, Method method, @Nullable Method combiner) {
        ArrayForms forms = new ArrayForms();
        while (true) {
            TranslatedKernel kernel = translate(signature, recursionDepth, method, combiner, forms);
            if (kernel != null) return kernel;
        }
    }

    /** {@return null if the translation has learnt more about its array variables, which voids its code and its errors} */
    private @Nullable TranslatedKernel translate(
            Signature signature, int recursionDepth, Method method, @Nullable Method combiner, ArrayForms forms) {
        int known = forms.changes();
        Operations operations = Operations.forKernel(signature, library, forms);
        List<JavaType> parameters = method.declared().parameters();
        parameters.forEach(operations.assumptions()::addLayouts);
        if (signature.reduction() != null)
            operations.assumptions().addLayouts(method.declared().result());
        Translation translation = new Translation(operations, library, null, recursionDepth);
        List<Value> arguments = Operations.arguments(signature.parameters().iterator(), parameters);
        Routine main = routine(translation, signature, method, List.of(), arguments);
        Routine combining = combiner == null ? null : combiner(translation, signature, combiner);
        if (forms.changes() > known) return null;
        translation.finish();
        return operations.program(signature, main, combining);
    }

    private static Routine combiner(Translation translation, Signature signature, Method method) {
        List<JavaType> types = method.declared().parameters();
        List<Variable> primitives = types.stream()
                .flatMap(type -> type.leaves().stream())
                .map(leaf -> new Variable("operand" + leaf.path(), leaf.type()))
                .toList();
        Iterator<Variable> next = primitives.iterator();
        return routine(
                translation,
                signature,
                method,
                primitives,
                types.stream().map(type -> type.assemble(next)).toList());
    }

    private static Routine routine(
            Translation translation,
            Signature signature,
            Method method,
            List<Variable> parameters,
            List<Value> arguments) {
        Location at = signature.at();
        Frame frame = new Frame(translation, method.declared(), method.source(), null, null);
        List<Expr> result = new ArrayList<>();
        List<Stmt> body = translation
                .operations()
                .emitter()
                .collect(() -> translation.recover(() -> result.addAll(
                        new InlinedCall(frame, arguments).run(arguments, at).parts())));
        String name = method.declared().name();
        Label end = frame.jumps().exit();
        Reduction reduction = signature.reduction();
        if (reduction == null) return new Routine(name, parameters, null, end, body);
        List<Stmt> code = new ArrayList<>(Code.endsInBreakTo(body, end) ? body.subList(0, body.size() - 1) : body);
        // The variables of the result come first, so they outlive a block that begins at the first early return.
        int first = 0;
        while (first < code.size() && !Code.breaksTo(code.subList(first, first + 1), end)) first++;
        List<Stmt> whole = Code.concat(code.subList(0, first), Code.block(at, end, code.subList(first, code.size())));
        if (result.size() == reduction.returned().size()) whole.addAll(reduction.give(at, result));
        return new Routine(name, parameters, null, new Label("exit"), whole);
    }
}
