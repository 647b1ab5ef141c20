package dev.kernelsmith.processor.javac;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaType;
import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Refuses a parameter whose type cannot go to a device, or cannot be named in the launcher. */
final class ParameterTypes {
    private final Model model;
    private final VariableElement parameter;
    private final JavaType whole;
    private final Location at;

    /** The records around the component that is being checked. */
    private final Set<TypeElement> open = new HashSet<>();

    private ParameterTypes(Model model, VariableElement parameter) {
        this.model = model;
        this.parameter = parameter;
        whole = model.javaType(parameter.asType());
        at = model.locate(parameter);
    }

    static void check(VariableElement parameter, Model model) {
        new ParameterTypes(model, parameter).check();
    }

    private void check() {
        if (whole.innermost().isMissing()) throw ValueKinds.unavailable(whole, at);
        if (!isPlain(whole)) checkComponents(parameter.getSimpleName().toString(), parameter.asType());
        if (!(isPlain(whole) || whole.isRecordOfArrays()) || !hasName(parameter.asType()))
            throw Problem.PARAMETER_TYPE.at(at, whole);
    }

    /** {@return whether the type is a record, once all its components have passed} */
    private boolean checkComponents(String path, TypeMirror type) {
        if (type.getKind() != TypeKind.DECLARED) return false;
        TypeElement record = Members.classOf(type);
        if (record.getKind() != ElementKind.RECORD || !open.add(record)) return false;
        for (RecordComponentElement component : record.getRecordComponents())
            checkComponent(path + "." + component.getSimpleName(), component.asType());
        open.remove(record);
        return true;
    }

    private void checkComponent(String path, TypeMirror mirror) {
        JavaType type = model.javaType(mirror);
        boolean isPlain = isPlain(type);
        if (isPlain ? hasName(mirror) && isInReach(mirror) : checkComponents(path, mirror)) return;
        throw Problem.PARAMETER_TYPE.at(
                at,
                "%s, whose component `%s` has the type %s%s"
                        .formatted(whole, path, type, isPlain ? ", which the launcher has no access to" : ""));
    }

    /** {@return whether a device holds it as one value or one array} */
    private static boolean isPlain(JavaType type) {
        return type.innermost().isData() && !type.innermost().holdsClass();
    }

    private boolean hasName(TypeMirror type) {
        return model.sourceName(type).equals(model.javaType(type).toString());
    }

    /** A record from another package may have a component of a class that only its own package sees. */
    private boolean isInReach(TypeMirror type) {
        if (type instanceof ArrayType array) return isInReach(array.getComponentType());
        if (type.getKind().isPrimitive()) return true;
        TypeElement named = Members.classOf(type);
        return model.packageOf(named)
                        .equals(model.packageOf(Model.enclosing(parameter).get(0)))
                || Model.enclosing(named).stream()
                        .allMatch(level -> level.getModifiers().contains(Modifier.PUBLIC));
    }
}
