package dev.kernelsmith.processor.bytecode;

import dev.kernelsmith.processor.bytecode.calls.Linker;
import dev.kernelsmith.processor.bytecode.classes.ClassFileCache;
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
        Value result = linker.direct(symbol, self, arguments, at);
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
                .to(method.result(), linker.virtual(files.classes().symbol(method), self, isNamed, arguments, at), at);
    }

    @Override
    public Expr equal(Caller caller, Value.Struct a, Value b, Location at) {
        return new Linker(files, caller).equal(a, b, at);
    }

    private static void requireResult(JavaMethod method, Location at) {
        if (method.result().innermost() instanceof JavaType.Named
                && !method.result().equals(JavaType.Named.VOID)) {
            throw ValueKinds.unavailable(method.result(), at);
        }
    }
}
