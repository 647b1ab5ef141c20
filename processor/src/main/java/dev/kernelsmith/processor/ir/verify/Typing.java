package dev.kernelsmith.processor.ir.verify;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The types that each operation takes and gives. */
final class Typing {
    private Typing() {}

    static boolean isRight(Expr.Apply apply) {
        Type type = apply.type();
        List<Type> given = apply.operands().stream().map(Expr::type).toList();
        Type first = given.isEmpty() ? type : given.get(0);
        boolean unary = given.equals(List.of(type));
        boolean binary = given.equals(List.of(type, type));
        boolean compares = type == Type.BOOLEAN && given.equals(List.of(first, first));
        return switch (apply.op()) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MIN, MAX -> binary && type != Type.BOOLEAN;
            case REMAINDER, DIVIDE_UNSIGNED, REMAINDER_UNSIGNED, MULTIPLY_HIGH, MULTIPLY_HIGH_UNSIGNED ->
                binary && type.isIntegral();
            case NEGATE, ABS, OPAQUE -> unary && type != Type.BOOLEAN;
            case AND, OR, XOR -> binary && !type.isFloating();
            case NOT -> unary && !type.isFloating();
            case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED ->
                type.isIntegral() && given.equals(List.of(type, Type.INT));
            case EQUAL, NOT_EQUAL -> compares;
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> compares && first != Type.BOOLEAN;
            case UNSIGNED_LESS -> compares && first.isIntegral();
            case SELECT -> given.equals(List.of(Type.BOOLEAN, type, type));
            case CONVERT -> given.size() == 1 && first != type && first != Type.BOOLEAN && type != Type.BOOLEAN;
            case REINTERPRET -> given.size() == 1 && first != type && first.bytes() == type.bytes();
            case LEADING_ZEROS, TRAILING_ZEROS, BIT_COUNT, REVERSE_BITS -> unary && type.isIntegral();
            case FLOOR, CEIL, RINT, SQRT, INVERSE_SQRT -> unary && type.isFloating();
            case FMA -> type.isFloating() && given.equals(List.of(type, type, type));
            case SIN, COS, TAN, TANH, EXP, EXP2, LOG, LOG2 -> unary && type == Type.FLOAT;
            case POW -> binary && type == Type.FLOAT;
            case LANE, RUN -> binary && type == Type.INT;
            case FAULTED -> given.isEmpty() && type == Type.BOOLEAN;
        };
    }

    /** {@return the types of the statement's operands} Where any are allowed, they are those that it has. */
    static List<Type> operands(Stmt statement) {
        List<Type> given = statement.operands().stream().map(Expr::type).toList();
        return switch (statement.tag()) {
            case DECLARE, ASSIGN ->
                List.of(Objects.requireNonNull(Code.target(statement)).type());
            case STORE ->
                List.of(Type.INT, ((Stmt.Store) statement).array().element().computational());
            case ATOMIC -> atomic((Stmt.Atomic) statement);
            case CHECK ->
                Stream.concat(Stream.of(Type.BOOLEAN), given.stream().skip(1)).toList();
            case PRINT ->
                ((Stmt.Print) statement)
                        .text().types().stream().map(Type::computational).toList();
            case COLLECTIVE -> collective((Stmt.Collective) statement);
            case IF -> List.of(Type.BOOLEAN);
            case DECLARE_ARRAY, WARN, BARRIER, BLOCK, LOOP, BREAK, REGION -> List.of();
        };
    }

    private static List<Type> atomic(Stmt.Atomic atomic) {
        Type element = atomic.array().element();
        return List.of(Type.INT, element, element).subList(0, 1 + atomic.op().arity());
    }

    private static List<Type> collective(Stmt.Collective collective) {
        Type result = collective.variable().type();
        return switch (collective.op()) {
            case SUM, MIN, MAX, EXCLUSIVE_SUM, INCLUSIVE_SUM, TILE_NEXT -> List.of(result);
            case ANY, ALL, BALLOT_LOW, BALLOT_HIGH -> List.of(Type.BOOLEAN);
            case UNANIMOUS, TILE_START, TILE_LOAD, TILE_LOAD_TURNED -> List.of(Type.INT, Type.INT);
            case TILE_HALVES, TILE_BFLOAT16 ->
                Stream.concat(Collections.nCopies(6, Type.INT).stream(), Collections.nCopies(4, result).stream())
                        .toList();
            case PICK -> collective.loadsTogether() ? List.of(result) : List.of(result, Type.INT);
        };
    }
}
