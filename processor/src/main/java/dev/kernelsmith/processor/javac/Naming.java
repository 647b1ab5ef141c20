package dev.kernelsmith.processor.javac;

import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** What a launcher and its methods are called, and who may call them. It works without the tree API. */
final class Naming {
    private Naming() {}

    static String launcher(TypeElement kernelClass) {
        return path(kernelClass) + "Gpu";
    }

    private static String path(Element type) {
        String name = type.getSimpleName().toString();
        return type.getEnclosingElement() instanceof TypeElement outer ? path(outer) + "_" + name : name;
    }

    static boolean isPublic(TypeElement kernelClass) {
        return kernelClass.getModifiers().contains(Modifier.PUBLIC)
                && (!(kernelClass.getEnclosingElement() instanceof TypeElement outer) || isPublic(outer));
    }

    /** {@return the kernel's access modifier and a space, or nothing} */
    static String visibility(Element kernel) {
        if (kernel.getModifiers().contains(Modifier.PUBLIC)) return "public ";
        return kernel.getModifiers().contains(Modifier.PROTECTED) ? "protected " : "";
    }
}
