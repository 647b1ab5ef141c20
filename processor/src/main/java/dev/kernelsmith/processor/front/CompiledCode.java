package dev.kernelsmith.processor.front;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Expr;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The front end for methods that have no source, as the other front end sees it. */
public interface CompiledCode {
    /** The translation that a compiled method becomes a part of. */
    interface Caller {
        Operations operations();

        /** Counts one more operation against the limit on a kernel's size. */
        void spend(Location at);

        /**
         * Translates a method's body.
         *
         * @param identity equal for two calls only if one inside the other is a recursion
         */
        Value inside(Object identity, String method, JavaType result, Location call, Supplier<Value> translation);

        /** {@return whether the code that is being translated only makes an exception} */
        boolean isThrowing();

        /** Translates such code. {@return nothing if a GPU cannot run it, and then adds no statements} */
        Optional<Value> attempt(Supplier<Value> translation);

        /** Calls a method of a class that is in source, with arguments of its parameters' types. */
        Value invoke(JavaMethod method, @Nullable Value self, List<Value> arguments, Location at);

        /**
         * The same for a method that the receiver's class may override.
         *
         * @param isNamed whether the receiver is an enum constant that the call names
         */
        Value invokeVirtual(JavaMethod method, Value self, boolean isNamed, List<Value> arguments, Location at);
    }

    /** Translates a call in place. The arguments are of the parameters' types. */
    Value call(Caller caller, JavaMethod method, @Nullable Value self, List<Value> arguments, Location at);

    /**
     * The same for a method that the bodies of a compiled enum's constants may override.
     *
     * @param isNamed whether the receiver is a constant that the call names
     */
    Value callVirtual(
            Caller caller,
            JavaMethod method,
            Value.EnumValue self,
            boolean isNamed,
            List<Value> arguments,
            Location at);

    /** {@return {@code a.equals(b)}} */
    Expr equal(Caller caller, Value.Struct a, Value b, Location at);
}
