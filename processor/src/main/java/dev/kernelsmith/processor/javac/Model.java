package dev.kernelsmith.processor.javac;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.kernelsmith.processor.bytecode.BytecodeFrontEnd;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.CompiledCode;
import dev.kernelsmith.processor.front.JavaField;
import dev.kernelsmith.processor.front.JavaMethod;
import dev.kernelsmith.processor.front.JavaType;
import dev.kernelsmith.processor.source.MethodSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** javac's elements in the front end's terms. It serves one round of processing, as the elements do. */
final class Model {
    private final Elements elements;
    private final Trees trees;
    private final Members members;
    private final TypeReader types;
    private final CompiledCode compiledCode;
    private final Map<JavaMethod, ExecutableElement> methods = new HashMap<>();
    private final Map<ExecutableElement, Optional<MethodSource>> sources = new HashMap<>();
    private final Map<TypeElement, ModelScope> scopes = new HashMap<>();
    private final Map<TypeElement, Optional<Map<Element, Tree>>> declarations = new HashMap<>();
    private final Map<CompilationUnitTree, CharSequence> texts = new HashMap<>();

    Model(ProcessingEnvironment environment, Trees trees) {
        elements = environment.getElementUtils();
        types = new TypeReader(elements, environment.getTypeUtils());
        this.trees = trees;
        members = new Members(elements);
        compiledCode = new BytecodeFrontEnd(new ModelClasses(this, environment, trees));
    }

    CompiledCode compiledCode() {
        return compiledCode;
    }

    /** {@return the classes around an element, innermost first, and starting with the element if it is one} */
    static List<TypeElement> enclosing(Element element) {
        List<TypeElement> classes = new ArrayList<>();
        for (Element level = element; level != null; level = level.getEnclosingElement()) {
            if (level instanceof TypeElement type) classes.add(type);
        }
        return classes;
    }

    static TypeElement topLevel(Element element) {
        List<TypeElement> classes = enclosing(element);
        return classes.get(classes.size() - 1);
    }

    Members members() {
        return members;
    }

    String packageOf(Element element) {
        return elements.getPackageOf(element).getQualifiedName().toString();
    }

    JavaType javaType(TypeMirror type) {
        return types.read(type);
    }

    TypeReader types() {
        return types;
    }

    /** {@return the type as a launcher can write it, even if the kernel may not have it} */
    String sourceName(TypeMirror type) {
        if (type instanceof ArrayType array) return sourceName(array.getComponentType()) + "[]";
        boolean isNameable = type.getKind().isPrimitive()
                || (type.getKind() == TypeKind.DECLARED
                        && !isCompact(Members.classOf(type))
                        && enclosing(Members.classOf(type)).stream()
                                .noneMatch(level -> level.getModifiers().contains(Modifier.PRIVATE)));
        return isNameable ? javaType(type).toString() : "java.lang.Object";
    }

    /** {@return an expression for the class, as its launcher can write it} */
    String classExpression(TypeElement type) {
        if (!isCompact(type)) return type.getQualifiedName() + ".class";
        return "java.lang.invoke.MethodType.fromMethodDescriptorString(\"()L" + elements.getBinaryName(type)
                + ";\", java.lang.invoke.MethodHandles.lookup().lookupClass().getClassLoader()).returnType()";
    }

    /** {@return whether the class is in a compact source file, where no other file can name it} */
    boolean isCompact(TypeElement type) {
        TypeElement outermost = topLevel(type);
        return elements.getPackageOf(type).isUnnamed() && elements.getTypeElement(outermost.getQualifiedName()) == null;
    }

    JavaMethod describe(ExecutableElement method) {
        boolean isConstructor = method.getKind() == ElementKind.CONSTRUCTOR;
        JavaMethod described = new JavaMethod(
                enclosing(method).get(0).getQualifiedName().toString(),
                method.getSimpleName().toString(),
                method.getParameters().stream()
                        .map(parameter -> javaType(parameter.asType()))
                        .toList(),
                javaType(isConstructor ? enclosing(method).get(0).asType() : method.getReturnType()),
                isConstructor || method.getModifiers().contains(Modifier.STATIC),
                method.isVarArgs());
        methods.put(described, method);
        return described;
    }

    JavaField describe(VariableElement field) {
        return new JavaField(
                elements.getBinaryName(enclosing(field).get(0)).toString(),
                field.getSimpleName().toString(),
                javaType(field.asType()),
                field.getModifiers().contains(Modifier.STATIC),
                field.getModifiers().contains(Modifier.FINAL),
                field.getConstantValue());
    }

    ExecutableElement element(JavaMethod method) {
        return Objects.requireNonNull(methods.get(method));
    }

    boolean isImplicit(ExecutableElement method) {
        return treeOf(method) == null
                && declarations
                        .computeIfAbsent(enclosing(method).get(0), this::index)
                        .isPresent();
    }

    @Nullable
    MethodSource source(ExecutableElement method) {
        return sources.computeIfAbsent(method, key -> Optional.ofNullable(parse(method)))
                .orElse(null);
    }

    private @Nullable MethodSource parse(ExecutableElement method) {
        if (!(treeOf(method) instanceof MethodTree tree) || tree.getBody() == null) return null;
        if (method.getModifiers().contains(Modifier.SYNCHRONIZED)) {
            throw Problem.CONSTRUCT.at(
                    locate(method), "a call of a synchronized method", "Use Atomics or Workgroup.barrier()");
        }
        TypeElement owner = enclosing(method).get(0);
        CompilationUnitTree unit = scope(owner).unit();
        BlockTree body = tree.getBody();
        Span whole = span(unit, body);
        String name = nameOf(method);
        SyntaxDepth.check(body, statement -> span(unit, statement).locate(name, null));
        return MethodSource.parse(
                texts.computeIfAbsent(unit, Model::read).subSequence((int) whole.start(), (int) whole.end()),
                method.getParameters().stream()
                        .map(parameter -> parameter.getSimpleName().toString())
                        .toList(),
                scope(owner),
                elements.getBinaryName(topLevel(method)).toString(),
                (start, end, caller) ->
                        new Span(unit, body, whole.start() + start, whole.start() + end).locate(name, caller));
    }

    /** {@return the place of a declaration that is in source} */
    Location locate(Element element) {
        return span(scope(enclosing(element).get(0)).unit(), Objects.requireNonNull(treeOf(element)))
                .locate(nameOf(element), null);
    }

    /** javac searches the whole class for each element, which would make the build quadratic in a class's kernels. */
    private @Nullable Tree treeOf(Element element) {
        Element parent = element.getEnclosingElement();
        if (parent instanceof ExecutableElement method && treeOf(method) instanceof MethodTree tree) {
            return tree.getParameters().get(method.getParameters().indexOf(element));
        }
        if (!(element instanceof ExecutableElement) || !(parent instanceof TypeElement owner))
            return trees.getTree(element);
        return declarations
                .computeIfAbsent(owner, this::index)
                .map(index -> index.get(element))
                .orElse(null);
    }

    /** {@return the methods that are written in the class, if it is in source} */
    private Optional<Map<Element, Tree>> index(TypeElement owner) {
        TreePath path = trees.getPath(owner);
        if (path == null) return Optional.empty();
        Map<Element, Tree> index = new HashMap<>();
        for (Tree member : ((ClassTree) path.getLeaf()).getMembers()) {
            // What javac has added has no end.
            if (member instanceof MethodTree
                    && span(path.getCompilationUnit(), member).end() >= 0)
                index.put(trees.getElement(new TreePath(path, member)), member);
        }
        return Optional.of(index);
    }

    private ModelScope scope(TypeElement owner) {
        return scopes.computeIfAbsent(
                owner, key -> new ModelScope(this, owner, trees.getPath(owner).getCompilationUnit()));
    }

    private Span span(CompilationUnitTree unit, Tree tree) {
        SourcePositions positions = trees.getSourcePositions();
        return new Span(unit, tree, positions.getStartPosition(unit, tree), positions.getEndPosition(unit, tree));
    }

    private static String nameOf(Element element) {
        return Objects.requireNonNull(element.getEnclosingElement()).getSimpleName() + "." + element.getSimpleName();
    }

    private static CharSequence read(CompilationUnitTree unit) {
        try {
            // javac reuses the buffer that it returns.
            return unit.getSourceFile().getCharContent(true).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
