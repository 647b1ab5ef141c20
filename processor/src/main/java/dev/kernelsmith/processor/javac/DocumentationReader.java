package dev.kernelsmith.processor.javac;

import com.sun.source.doctree.DocCommentTree;
import com.sun.source.doctree.DocTree;
import com.sun.source.doctree.LinkTree;
import com.sun.source.doctree.ParamTree;
import com.sun.source.doctree.ReferenceTree;
import com.sun.source.doctree.SeeTree;
import com.sun.source.doctree.ThrowsTree;
import com.sun.source.doctree.ValueTree;
import com.sun.source.util.DocTreePath;
import com.sun.source.util.DocTreePathScanner;
import com.sun.source.util.DocTrees;
import com.sun.source.util.TreePath;
import dev.kernelsmith.processor.launcher.Documentation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** Reads a kernel's Javadoc for its launcher, which has neither the kernel's imports nor its access. */
final class DocumentationReader extends DocTreePathScanner<Void, Void> {
    private final ExecutableElement kernel;
    private final Model model;
    private final DocTrees trees;
    /** The text for each tag that has a reference. */
    private final Map<String, String> replacements = new LinkedHashMap<>();

    private boolean isMarkdown;

    private DocumentationReader(ExecutableElement kernel, Model model) {
        this.kernel = kernel;
        this.model = model;
        trees = model.docTrees();
    }

    static Documentation read(ExecutableElement kernel, Model model) {
        AnnotationMirror annotation = Annotations.find(kernel, Deprecated.class);
        String deprecation = annotation == null ? "" : annotation.toString();
        TreePath path = model.declarations().pathOf(kernel);
        DocCommentTree comment = path == null ? null : model.docTrees().getDocCommentTree(path);
        if (comment == null) return Documentation.none(deprecation);
        DocumentationReader reader = new DocumentationReader(kernel, model);
        reader.scan(new DocTreePath(path, comment), null);
        return reader.documentation(comment, deprecation);
    }

    private Documentation documentation(DocCommentTree comment, String annotation) {
        Map<String, String> parameters = new HashMap<>();
        List<String> tags = new ArrayList<>();
        String deprecation = annotation;
        for (DocTree tag : comment.getBlockTags()) {
            if (tag instanceof ParamTree parameter) {
                if (!parameter.getDescription().isEmpty())
                    parameters.put(parameter.getName().toString(), text(parameter.getDescription()));
            } else if (!(tag instanceof ThrowsTree)) {
                // A launch throws KernelFaultException, whatever the method would.
                tags.add(text(List.of(tag)));
            }
            if (tag.getKind() == DocTree.Kind.DEPRECATED && annotation.isEmpty()) deprecation = "@java.lang.Deprecated";
        }
        return new Documentation(isMarkdown, text(comment.getFullBody()), parameters, tags, deprecation);
    }

    private String text(List<? extends DocTree> parts) {
        String text = join(parts);
        for (Map.Entry<String, String> replacement : replacements.entrySet())
            text = text.replace(replacement.getKey(), replacement.getValue());
        // Older compilers keep the space after each line's asterisk.
        boolean isIndented =
                !isMarkdown && text.lines().skip(1).allMatch(line -> line.isEmpty() || line.startsWith(" "));
        return (isIndented ? text.replace("\n ", "\n") : text).strip();
    }

    private static String join(List<? extends DocTree> parts) {
        return parts.stream().map(Object::toString).collect(Collectors.joining());
    }

    @Override
    public Void scan(@Nullable DocTree tree, Void unused) {
        // Markdown is newer than the tree API that this is built against.
        if (tree != null && tree.getKind().name().equals("MARKDOWN")) isMarkdown = true;
        return super.scan(tree, unused);
    }

    @Override
    public Void visitReference(ReferenceTree reference, Void unused) {
        DocTree tag = getCurrentPath().getParentPath().getLeaf();
        if (tag instanceof ThrowsTree) return null;
        Element target = trees.getElement(getCurrentPath());
        String signature = reference.getSignature();
        String name = target == null ? null : nameOf(target, signature);
        String text = tag.toString();
        int start = text.indexOf(signature, text.indexOf(' '));
        replacements.put(
                text,
                name == null || start < 0
                        ? withoutLink(tag, signature, target)
                        : text.substring(0, start) + name + text.substring(start + signature.length()));
        return null;
    }

    /** {@return null if the launcher cannot refer to the element} */
    private @Nullable String nameOf(Element target, String signature) {
        List<TypeElement> classes = Model.enclosing(target);
        if (classes.isEmpty()) return signature;
        if (signature.contains("##") || model.isCompact(classes.get(0))) return null;
        if (!isVisible(target) || !classes.stream().allMatch(this::isVisible)) return null;
        String owner = classes.get(0).getQualifiedName().toString();
        if (target instanceof TypeElement) return owner;
        if (!(target instanceof ExecutableElement method)) return owner + "#" + target.getSimpleName();
        String name = signature.substring(signature.indexOf('#') + 1);
        if (!name.contains("(")) return owner + "#" + name;
        return method.getParameters().stream()
                .map(parameter -> erasedName(parameter.asType()))
                .collect(Collectors.joining(", ", owner + "#" + name.substring(0, name.indexOf('(') + 1), ")"));
    }

    private static String erasedName(TypeMirror type) {
        if (type instanceof ArrayType array) return erasedName(array.getComponentType()) + "[]";
        if (type instanceof TypeVariable variable) return erasedName(variable.getUpperBound());
        if (type instanceof IntersectionType bounds)
            return erasedName(bounds.getBounds().get(0));
        return type.getKind().isPrimitive()
                ? type.getKind().name().toLowerCase(Locale.ROOT)
                : Members.classOf(type).getQualifiedName().toString();
    }

    private boolean isVisible(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC)
                || (!element.getModifiers().contains(Modifier.PRIVATE)
                        && model.packageOf(element).equals(model.packageOf(kernel)));
    }

    private static String withoutLink(DocTree tag, String signature, @Nullable Element target) {
        String plain = signature.replaceFirst("^#+", "").replace('#', '.');
        if (tag instanceof SeeTree) return "@see \"" + plain + "\"";
        if (tag instanceof LinkTree link && !link.getLabel().isEmpty()) return join(link.getLabel());
        if (tag instanceof ValueTree && target instanceof VariableElement constant) {
            String value = Objects.toString(constant.getConstantValue(), plain);
            // Other text might end the tag or the comment.
            if (value.matches("[\\w .,+-]*")) plain = value;
        }
        return "{@code " + plain + "}";
    }
}
