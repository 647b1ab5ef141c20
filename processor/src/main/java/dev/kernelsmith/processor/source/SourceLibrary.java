package dev.kernelsmith.processor.source;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.MathLibrary;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.RoutineSource;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.source.calls.InlinedCall;
import dev.kernelsmith.processor.source.names.LibraryScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compiles the methods of the math library on first use, each into a routine that all kernels share. */
public final class SourceLibrary implements MathLibrary, RoutineSource {
    /** A routine that is one expression up to this size is written out in place, where it can be folded. */
    private static final int LARGEST_EXPANDED = 12;

    private final Map<String, LibraryScope> scopes = new HashMap<>();
    private final Map<JavaMethod, Optional<Routine>> routines = new HashMap<>();
    private final Map<JavaMethod, Routine> wholeRoutines = new HashMap<>();

    public static boolean holds(JavaMethod method) {
        return method.owner().startsWith(LibraryScope.PACKAGE);
    }

    @Override
    public @Nullable Scalar call(Emitter emitter, String owner, String name, List<Scalar> arguments, Location at) {
        return scope(LibraryScope.PACKAGE + owner)
                .entry(name, arguments.stream().map(Scalar::javaType).toList())
                .map(method -> (Scalar) call(emitter, method, List.copyOf(arguments), at))
                .orElse(null);
    }

    /** This is the one method that several threads may call, so an instance serves either it or a front end. */
    @Override
    public synchronized Routine routine(String method) {
        int dot = method.lastIndexOf('.');
        JavaMethod only = scope(LibraryScope.PACKAGE + method.substring(0, dot))
                .methods(method.substring(dot + 1))
                .get(0);
        return wholeRoutines.computeIfAbsent(
                only, key -> known(key).or(() -> compile(key)).orElseThrow());
    }

    private Optional<Routine> known(JavaMethod method) {
        if (!routines.containsKey(method))
            routines.put(method, compile(method).filter(each -> !isChainOfCalls(each.body())));
        return routines.get(method);
    }

    public Value call(Emitter emitter, JavaMethod method, List<Value> arguments, Location at) {
        Routine routine = known(method).orElse(null);
        if (routine == null) {
            Translation translation = new Translation(Operations.forLibrary(emitter, this), this, at, 0);
            Value result = new InlinedCall(frame(translation, method), arguments).inline(arguments, at);
            translation.finish();
            return result;
        }
        List<Expr> operands = arguments.stream()
                .flatMap(argument -> argument.parts().stream())
                .toList();
        Expr expanded = expand(routine, operands);
        return new Scalar(
                ((JavaType.Primitive) method.result()).type(),
                expanded != null ? expanded : new Expr.Call(routine, operands));
    }

    /**
     * {@return the routine, or nothing if the method must be inlined: to fault at the user's line, or to use arrays}
     */
    private Optional<Routine> compile(JavaMethod method) {
        if (!(method.result() instanceof JavaType.Primitive)
                || !method.parameters().stream().allMatch(JavaType.Primitive.class::isInstance)) {
            return Optional.empty();
        }
        Emitter emitter = new Emitter();
        Translation translation = new Translation(Operations.forLibrary(emitter, this), this, null, 0);
        Frame frame = frame(translation, method);
        List<Variable> parameters = new ArrayList<>();
        List<Value> arguments = new ArrayList<>();
        for (int i = 0; i < method.parameters().size(); i++) {
            Type type = ((JavaType.Primitive) method.parameters().get(i)).type();
            parameters.add(new Variable(frame.source().parameterNames().get(i), type));
            arguments.add(new Scalar(type, parameters.get(i)));
        }
        Location at = frame.source().start();
        Emitter.Captured<Variable> body = emitter.capture(() -> {
            Expr value =
                    new InlinedCall(frame, arguments).run(arguments, at).parts().get(0);
            return frame.jumps().result() != null ? (Variable) value : emitter.declare(at, "result", value);
        });
        translation.finish();
        if (Code.contains(body.code(), Stmt.Check.class::isInstance)) return Optional.empty();
        List<Stmt> code = withoutCopies(body.code(), parameters, body.result());

        return Optional.of(new Routine(
                method.shortName(), parameters, body.result(), frame.jumps().exit(), code));
    }

    /** Each call of such a method can be shared or leave a loop by itself. */
    private static boolean isChainOfCalls(List<Stmt> code) {
        return code.size() > 1
                && code.stream()
                        .allMatch(statement -> statement instanceof Stmt.Declare declare
                                && (declare.value() instanceof Expr.Call || declare.value() instanceof Variable));
    }

    /** Drops the marks for the guard, and the variables that only repeat a parameter. */
    private static List<Stmt> withoutCopies(List<Stmt> body, List<Variable> parameters, Variable result) {
        Map<Variable, Expr> copies = Code.definitions(body);
        copies.values().retainAll(parameters);
        copies.remove(result);
        List<Stmt> kept = Code.rewrite(body, statement -> {
            if (statement instanceof Stmt.Region region) return region.body();
            boolean isCopy = statement instanceof Stmt.Declare declare && copies.containsKey(declare.variable());
            return isCopy ? List.of() : List.of(statement);
        });
        return Code.rewriteExprs(
                kept, part -> part instanceof Variable variable ? copies.getOrDefault(variable, part) : part);
    }

    private static @Nullable Expr expand(Routine routine, List<Expr> operands) {
        if (routine.body().size() != 1 || !(routine.body().get(0) instanceof Stmt.Declare only)) return null;
        if (only.value().size() > LARGEST_EXPANDED) return null;
        int[] uses = new int[operands.size()];
        Expr expanded = only.value().map(part -> {
            if (!(part instanceof Variable parameter)) return part;
            int position = routine.parameters().indexOf(parameter);
            uses[position]++;
            return operands.get(position);
        });
        boolean repeatsWork = IntStream.range(0, uses.length)
                .anyMatch(i -> uses[i] > 1 && operands.get(i).size() > 1);
        return repeatsWork ? null : expanded;
    }

    private Frame frame(Translation translation, JavaMethod method) {
        return new Frame(
                translation,
                method,
                Objects.requireNonNull(scope(method.owner()).source(method)),
                null,
                null);
    }

    private LibraryScope scope(String owner) {
        return scopes.computeIfAbsent(owner, LibraryScope::new);
    }
}
