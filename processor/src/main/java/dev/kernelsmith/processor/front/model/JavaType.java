package dev.kernelsmith.processor.front.model;

import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;

/** The declared type of a variable, parameter or result. Classes go by their canonical names. */
public sealed interface JavaType {

    /** One primitive in a value. The path is empty, or names record components, each after a dot. */
    record Leaf(String path, Type type) {}

    /** {@return whether Java passes a value of this type for {@code target} without boxing or a cast} */
    default boolean converts(JavaType target) {
        return equals(target);
    }

    /** {@return the type with all array dimensions removed} */
    default JavaType innermost() {
        return this;
    }

    default int dimensions() {
        return 0;
    }

    /** {@return whether its values consist of primitives alone, and so fit in variables and arrays} */
    default boolean isData() {
        return false;
    }

    /** {@return whether this is a record that holds an array, itself or in a record among its components} */
    default boolean isRecordOfArrays() {
        return false;
    }

    /** {@return whether this is a final class that stands for a record, or has such a component} */
    default boolean holdsClass() {
        return false;
    }

    /** {@return whether javac knows no class of this name} */
    default boolean isMissing() {
        return false;
    }

    /** {@return whether this is a type variable that has no class yet} */
    default boolean isVariable() {
        return false;
    }

    /** {@return the primitives of a data type, in the order of {@link Value#parts}} */
    default List<Leaf> leaves() {
        return List.of();
    }

    /** {@return the value of a data type that has the next parts} */
    default Value assemble(Iterator<? extends Expr> parts) {
        throw new IllegalStateException(this + " is no data type");
    }

    /** A primitive type. */
    record Primitive(Type type) implements JavaType {
        @Override
        public boolean converts(JavaType target) {
            return target instanceof Primitive other && type.widensTo(other.type);
        }

        @Override
        public boolean isData() {
            return true;
        }

        @Override
        public List<Leaf> leaves() {
            return List.of(new Leaf("", type));
        }

        @Override
        public Value assemble(Iterator<? extends Expr> parts) {
            return new Scalar(type, parts.next());
        }

        @Override
        public String toString() {
            return type.toString();
        }
    }

    /** An array type. */
    record ArrayOf(JavaType component) implements JavaType {
        @Override
        public JavaType innermost() {
            return component.innermost();
        }

        @Override
        public int dimensions() {
            return 1 + component.dimensions();
        }

        @Override
        public String toString() {
            return component + "[]";
        }
    }

    /**
     * A record class. One that holds an array or a function is no data, but can still be made and passed on.
     *
     * @param isClass whether it is really a final class whose fields are all final, which no launcher can take
     */
    record RecordType(String name, String binaryName, List<String> names, List<JavaType> types, boolean isClass)
            implements JavaType {
        /** The classes that it may extend, which have no state. */
        public static final List<String> BASES =
                List.of(Record.class.getName(), Object.class.getName(), Number.class.getName());

        @Override
        public boolean holdsClass() {
            return isClass || types.stream().anyMatch(type -> type.innermost().holdsClass());
        }

        @Override
        public boolean isRecordOfArrays() {
            return !isClass && types.stream().anyMatch(type -> type.dimensions() > 0 || type.isRecordOfArrays());
        }

        @Override
        public boolean isData() {
            return types.stream().allMatch(JavaType::isData);
        }

        @Override
        public List<Leaf> leaves() {
            List<Leaf> leaves = new ArrayList<>();
            for (int i = 0; i < types.size(); i++) {
                for (Leaf leaf : types.get(i).leaves())
                    leaves.add(new Leaf("." + names.get(i) + leaf.path(), leaf.type()));
            }
            return leaves;
        }

        @Override
        public Value assemble(Iterator<? extends Expr> parts) {
            List<Value> fields = new ArrayList<>();
            for (JavaType type : types) fields.add(type.assemble(parts));
            return new Value.Struct(this, fields);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /**
     * An enum class.
     *
     * @param hasBodies whether a constant has a class body, which may override methods
     */
    record EnumType(String name, String binaryName, List<String> constants, boolean hasBodies) implements JavaType {
        @Override
        public boolean isData() {
            return true;
        }

        @Override
        public List<Leaf> leaves() {
            return List.of(new Leaf("", Type.INT));
        }

        @Override
        public Value assemble(Iterator<? extends Expr> parts) {
            return new Value.EnumValue(this, parts.next());
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A functional interface, with the signature of its one abstract method. */
    record Functional(String name, String method, List<JavaType> parameters, JavaType result) implements JavaType {
        @Override
        public String toString() {
            return name;
        }
    }

    /** An interface that is not functional. Its values are {@link Value.Upcast}. */
    record Interface(String name) implements JavaType {
        @Override
        public String toString() {
            return name;
        }
    }

    /** A lambda or method reference that has not met its target type yet. */
    record Lambda(OptionalInt arity) implements JavaType {
        @Override
        public boolean converts(JavaType target) {
            return target instanceof Functional function
                    && (arity.isEmpty()
                            || arity.getAsInt() == function.parameters().size());
        }

        @Override
        public String toString() {
            return "a function";
        }
    }

    /** A type that a GPU has no values of. */
    record Named(String name, boolean isMissing) implements JavaType {
        public static final JavaType VOID = new Named("void");
        public static final JavaType NULL = new Named("null");
        public static final JavaType OBJECT = new Named("java.lang.Object");
        public static final JavaType STRING = new Named("java.lang.String");

        public Named(String name) {
            this(name, false);
        }

        @Override
        public boolean converts(JavaType target) {
            return equals(NULL) ? !(target instanceof Primitive) : equals(target);
        }

        @Override
        public boolean isVariable() {
            return !isMissing && !equals(VOID) && !equals(NULL) && !name.contains(".");
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
