package dev.kernelsmith.processor.source;

import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.references.ArrayForms;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.source.calls.InlinedCall;
import dev.kernelsmith.processor.source.parse.MethodSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates kernels from source. One instance serves a whole compilation, which shares the library's routines. */
public final class SourceFrontEnd {
    private final SourceLibrary library = new SourceLibrary();

    /** @throws CompileError with every error in the kernel and its helpers */
    public TranslatedKernel translate(Signature signature, int recursionDepth, JavaMethod method, MethodSource source) {
        ArrayForms forms = new ArrayForms();
        while (true) {
            TranslatedKernel kernel = translate(signature, recursionDepth, method, source, forms);
            if (kernel != null) return kernel;
        }
    }

    /** {@return null if the translation has learnt more about its array variables, which voids its code and its errors} */
    private @Nullable TranslatedKernel translate(
            Signature signature, int recursionDepth, JavaMethod method, MethodSource source, ArrayForms forms) {
        int known = forms.changes();
        Operations operations = Operations.forKernel(signature, library, forms);
        method.parameters().forEach(operations.assumptions()::addLayouts);
        Translation translation = new Translation(operations, library, null, recursionDepth);
        Frame frame = new Frame(translation, method, source, null, null);
        List<Value> arguments = Operations.arguments(signature.parameters().iterator(), method.parameters());
        List<Stmt> body = operations
                .emitter()
                .collect(() ->
                        translation.recover(() -> new InlinedCall(frame, arguments).run(arguments, signature.at())));
        if (forms.changes() > known) return null;
        translation.finish();
        return operations.program(signature, frame.jumps().exit(), body);
    }
}
