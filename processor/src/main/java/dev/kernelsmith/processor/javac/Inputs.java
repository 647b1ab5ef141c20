package dev.kernelsmith.processor.javac;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** What the kernels of one class have taken from other declarations, so that a change to one outdates their WGSL. */
final class Inputs {
    private final Set<TypeElement> classes = new LinkedHashSet<>();
    private final Map<TypeElement, Set<String>> methods = new LinkedHashMap<>();
    private final Set<VariableElement> constants = new LinkedHashSet<>();

    void addClassOf(Element element) {
        classes.add(Model.enclosing(element).get(0));
    }

    /** Notes that it matters which methods of this name the class has, if any, and what their code is. */
    void addMethods(TypeElement owner, CharSequence name) {
        classes.add(owner);
        methods.computeIfAbsent(owner, key -> new TreeSet<>()).add(name.toString());
    }

    void addField(VariableElement field) {
        addClassOf(field);
        if (field.getConstantValue() != null) constants.add(field);
    }

    Set<TypeElement> classes() {
        return classes;
    }

    /** {@return the methods that the front end for compiled code does not already watch} */
    Map<TypeElement, Set<String>> methods() {
        return methods;
    }

    Set<VariableElement> constants() {
        return constants;
    }
}
