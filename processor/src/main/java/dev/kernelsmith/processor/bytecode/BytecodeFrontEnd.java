package dev.kernelsmith.processor.bytecode;

import dev.kernelsmith.processor.bytecode.calls.Linker;
import dev.kernelsmith.processor.bytecode.classes.ClassFileCache;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Finding;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.CompiledCode;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.Classes;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Expr;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Translates calls of compiled methods. One instance serves a round of processing, and reads each class once. */
public final class BytecodeFrontEnd implements CompiledCode {
    private final ClassFileCache files;

    public BytecodeFrontEnd(Classes classes) {
        files = new ClassFileCache(classes);
    }

    @Override
    public Value call(Caller caller, JavaMethod method, @Nullable Value self, List<Value> arguments, Location at) {
        if (!caller.isThrowing()) requireResult(method, at);
        Classes.Symbol symbol = files.classes().symbol(method);
        // A method in source that has no body is native or abstract.
        if (files.classes().isInSource(symbol.owner())) throw Problem.NO_CODE.at(at, method);
        Linker linker = new Linker(files, caller);
        Value result = reworded(at, () -> linker.direct(symbol, self, arguments, at));
        return linker.coercions().to(method.result(), result, at);
    }

    @Override
    public Value callVirtual(
            Caller caller,
            JavaMethod method,
            Value.EnumValue self,
            boolean isNamed,
            List<Value> arguments,
            Location at) {
        requireResult(method, at);
        Linker linker = new Linker(files, caller);
        return linker.coercions()
                .to(
                        method.result(),
                        reworded(
                                at, () -> linker.virtual(files.classes().symbol(method), self, isNamed, arguments, at)),
                        at);
    }

    @Override
    public Expr equal(Caller caller, Value.Struct a, Value b, Location at) {
        return new Linker(files, caller).equal(a, b, at);
    }

    /** A place in compiled code has the anchor of the user's call. */
    private static Value reworded(Location call, Supplier<Value> translation) {
        try {
            return translation.get();
        } catch (CompileError error) {
            throw new CompileError(error.findings().stream()
                    .map(finding -> {
                        Location place = finding.location();
                        boolean isCompiled = place.anchor().equals(call.anchor()) && !place.equals(call);
                        return isCompiled
                                ? new Finding(
                                        Problem.inCompiledCode(finding.message(), place.method()),
                                        place,
                                        finding.cause(),
                                        finding.awaitsClass())
                                : finding;
                    })
                    .toList());
        }
    }

    private static void requireResult(JavaMethod method, Location at) {
        if (method.result().innermost() instanceof JavaType.Named
                && !method.result().equals(JavaType.Named.VOID)) {
            throw ValueKinds.unavailable(method.result(), at);
        }
    }
}
