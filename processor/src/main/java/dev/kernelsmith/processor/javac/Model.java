package dev.kernelsmith.processor.javac;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.DocTrees;
import dev.kernelsmith.processor.bytecode.BytecodeFrontEnd;
import dev.kernelsmith.processor.bytecode.classes.RaggedTables;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.CompiledCode;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaField;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.source.parse.ClassSource;
import dev.kernelsmith.processor.source.parse.MethodSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** javac's elements in the front end's terms. It serves one round of processing, as the elements do. */
final class Model {
    private final Elements elements;
    private final DocTrees trees;
    private final Declarations declarations;
    private final Members members;
    private final TypeReader types;
    private final Types mirrors;
    private final ModelClasses classes;
    private final CompiledCode compiledCode;
    private final Map<JavaMethod, ExecutableElement> methods = new HashMap<>();
    private final Map<ExecutableElement, Optional<MethodSource>> sources = new HashMap<>();
    private final Map<VariableElement, Optional<ClassSource>> bodies = new HashMap<>();
    private final Map<JavaMethod, Map<String, String>> typeArguments = new HashMap<>();
    private final Map<TypeElement, ModelScope> scopes = new HashMap<>();
    private final Map<TypeElement, Set<String>> raggedTables = new HashMap<>();
    private Inputs inputs = new Inputs();

    Model(ProcessingEnvironment environment, DocTrees trees) {
        elements = environment.getElementUtils();
        mirrors = environment.getTypeUtils();
        types = new TypeReader(elements, mirrors);
        this.trees = trees;
        declarations = new Declarations(trees);
        members = new Members(elements);
        classes = new ModelClasses(this, environment);
        compiledCode = new BytecodeFrontEnd(classes);
    }

    /** {@return where the declarations that are consulted from now on are noted} */
    Inputs newInputs() {
        inputs = new Inputs();
        return inputs;
    }

    Inputs inputs() {
        return inputs;
    }

    ModelClasses classes() {
        return classes;
    }

    DocTrees docTrees() {
        return trees;
    }

    CompiledCode compiledCode() {
        return compiledCode;
    }

    /** {@return the classes around an element, innermost first, and starting with the element if it is one} */
    static List<TypeElement> enclosing(Element element) {
        List<TypeElement> levels = new ArrayList<>();
        for (Element level = element; level != null; level = level.getEnclosingElement()) {
            if (level instanceof TypeElement type) levels.add(type);
        }
        return levels;
    }

    static TypeElement topLevel(Element element) {
        List<TypeElement> levels = enclosing(element);
        return levels.get(levels.size() - 1);
    }

    Declarations declarations() {
        return declarations;
    }

    /** {@return the place of a declaration that is in source} */
    Location locate(Element element) {
        return declarations.locate(element);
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

    /** {@return a generic static method as it is for these arguments, if they give each type variable a class} */
    @Nullable
    JavaMethod instantiate(JavaMethod method, List<JavaType> arguments, TypeElement viewer) {
        ExecutableElement element = element(method);
        Generics generics = new Generics(mirrors, name -> members.find(name, viewer));
        if (!method.isStatic() || !generics.infer(element, arguments)) return null;
        JavaMethod instance = new JavaMethod(
                method.owner(),
                method.name(),
                element.getParameters().stream()
                        .map(parameter -> javaType(generics.substitute(parameter.asType())))
                        .toList(),
                javaType(generics.substitute(element.getReturnType())),
                true,
                method.isVarargs());
        methods.put(instance, element);
        typeArguments.put(instance, generics.names());
        return instance;
    }

    /** {@return the class of each type variable, by their names} */
    Map<String, String> typeArguments(JavaMethod method) {
        return typeArguments.getOrDefault(method, Map.of());
    }

    JavaField describe(VariableElement field) {
        inputs.addClass(enclosing(field).get(0));
        return new JavaField(
                elements.getBinaryName(enclosing(field).get(0)).toString(),
                field.getSimpleName().toString(),
                javaType(field.asType()),
                field.getModifiers().contains(Modifier.STATIC),
                field.getModifiers().contains(Modifier.FINAL),
                field.getConstantValue(),
                isRagged(field));
    }

    private boolean isRagged(VariableElement field) {
        JavaType type = javaType(field.asType());
        if (!field.getModifiers().contains(Modifier.STATIC)
                || type.dimensions() != 2
                || !(type.innermost() instanceof JavaType.Primitive)) return false;
        TypeElement owner = enclosing(field).get(0);
        if (!declarations.isInSource(owner))
            return raggedTables
                    .computeIfAbsent(
                            owner,
                            key -> classes.classFile(classes.binaryName(owner))
                                    .map(RaggedTables::in)
                                    .orElse(Set.of()))
                    .contains(field.getSimpleName().toString());
        return declarations.treeOf(field) instanceof VariableTree tree
                && tree.getInitializer() instanceof NewArrayTree rows
                && rows.getInitializers() != null
                && rows.getInitializers().stream()
                                .flatMap(row -> Stream.ofNullable(
                                        row instanceof NewArrayTree listed ? listed.getInitializers() : null))
                                .map(List::size)
                                .distinct()
                                .count()
                        > 1;
    }

    ExecutableElement element(JavaMethod method) {
        return Objects.requireNonNull(methods.get(method));
    }

    boolean isImplicit(ExecutableElement method) {
        addInput(method);
        return declarations.treeOf(method) == null
                && declarations.isInSource(enclosing(method).get(0));
    }

    private void addInput(ExecutableElement method) {
        TypeElement owner = enclosing(method).get(0);
        if (declarations.isInSource(owner)) inputs.addMethods(owner, method.getSimpleName());
        else inputs.addClass(owner);
    }

    /** {@return what {@link Members#named} finds, having noted the classes through which methods are inherited} */
    <T extends Element> List<T> named(TypeElement owner, String name, Class<T> kind, TypeElement viewer) {
        List<T> found = members.named(owner, name, kind, viewer);
        for (ExecutableElement method : ElementFilter.methodsIn(found)) {
            TypeElement ancestor = enclosing(method).get(0);
            if (ancestor.equals(owner)) continue;
            // A class that inherits a method may come to have its own.
            for (TypeElement heir : Members.withSupertypes(owner)) {
                if (!heir.equals(ancestor) && Members.withSupertypes(heir).contains(ancestor))
                    inputs.addMethods(heir, name);
            }
        }
        return found;
    }

    @Nullable
    MethodSource source(ExecutableElement method) {
        addInput(method);
        return sources.computeIfAbsent(method, key -> Optional.ofNullable(parse(method)))
                .orElse(null);
    }

    private @Nullable MethodSource parse(ExecutableElement method) {
        if (!(declarations.treeOf(method) instanceof MethodTree tree) || tree.getBody() == null) return null;
        if (method.getModifiers().contains(Modifier.SYNCHRONIZED)) throw ValueKinds.synchronizedCall(locate(method));
        TypeElement owner = enclosing(method).get(0);
        CompilationUnitTree unit = scope(owner).unit();
        BlockTree body = tree.getBody();
        Span whole = declarations.span(unit, body);
        String name = Declarations.nameOf(method);
        SyntaxDepth.check(body, statement -> declarations.span(unit, statement).locate(name, null));
        return MethodSource.parse(
                declarations.text(whole),
                method.getParameters().stream()
                        .map(parameter -> parameter.getSimpleName().toString())
                        .toList(),
                scope(owner),
                elements.getBinaryName(topLevel(method)).toString(),
                locator(whole, name));
    }

    /** {@return the class body of an enum constant that is in source, if it has one} */
    @Nullable
    ClassSource body(VariableElement constant) {
        return bodies.computeIfAbsent(constant, key -> Optional.ofNullable(parse(constant)))
                .orElse(null);
    }

    private @Nullable ClassSource parse(VariableElement constant) {
        if (!(declarations.treeOf(constant) instanceof VariableTree tree)
                || !(tree.getInitializer() instanceof NewClassTree creation)
                || creation.getClassBody() == null) return null;
        ModelScope scope = scope(enclosing(constant).get(0));
        Span whole = declarations.span(scope.unit(), tree);
        String name = Declarations.nameOf(constant);
        SyntaxDepth.check(
                tree, statement -> declarations.span(scope.unit(), statement).locate(name, null));
        return ClassSource.parseConstant(
                declarations.text(whole),
                scope,
                elements.getBinaryName(topLevel(constant)).toString(),
                locator(whole, name));
    }

    /** {@return the first values of the instance fields of a class that is in source} */
    Map<String, MethodSource> initialisers(TypeElement type) {
        ModelScope scope = scope(type);
        String name = type.getSimpleName() + "." + JavaMethod.CONSTRUCTOR;
        Map<String, MethodSource> found = new LinkedHashMap<>();
        for (Tree member : ((ClassTree) declarations.pathOf(type).getLeaf()).getMembers()) {
            if (member instanceof BlockTree block && !block.isStatic())
                throw Problem.CONSTRUCT.at(
                        declarations.span(scope.unit(), block).locate(name, null),
                        "an initialiser block",
                        "Move it into the constructor");
            if (member instanceof VariableTree field
                    && field.getInitializer() != null
                    && !field.getModifiers().getFlags().contains(Modifier.STATIC)) {
                Span value = declarations.span(scope.unit(), field.getInitializer());
                SyntaxDepth.check(
                        field,
                        statement -> declarations.span(scope.unit(), statement).locate(name, null));
                found.put(
                        field.getName().toString(),
                        MethodSource.parseInitialiser(
                                declarations.text(value),
                                scope,
                                elements.getBinaryName(topLevel(type)).toString(),
                                locator(value, name)));
            }
        }
        return found;
    }

    private static MethodSource.Locator locator(Span whole, String name) {
        return (start, end, caller) ->
                new Span(whole.unit(), whole.root(), whole.start() + start, whole.start() + end).locate(name, caller);
    }

    private ModelScope scope(TypeElement owner) {
        return scopes.computeIfAbsent(
                owner,
                key -> new ModelScope(this, owner, declarations.pathOf(owner).getCompilationUnit()));
    }
}
