package dev.kernelsmith.processor.launcher;

import java.util.List;

/**
 * The launcher of one class.
 *
 * @param kernelClass the canonical name of the class that has the kernels
 * @param classExpression Java that gives its {@code Class}
 * @param digestsFile the resource with the digests of the inlined source
 * @param digestedClasses the binary names of the classes that this file numbers
 */
public record Launcher(
        String packageName,
        String name,
        boolean isPublic,
        String kernelClass,
        String classExpression,
        String digestsFile,
        List<String> digestedClasses,
        List<Entry> entries) {
    public String qualifiedName() {
        return inPackage(name);
    }

    public String inPackage(String simpleName) {
        return packageName.isEmpty() ? simpleName : packageName + "." + simpleName;
    }
}
