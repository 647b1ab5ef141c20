package dev.kernelsmith.integration;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.filter.JavadocLikePackageFilter;
import japicmp.model.JApiClass;
import japicmp.model.JApiMethod;
import japicmp.output.OutputFilter;
import japicmp.output.stdout.StdoutOutputGenerator;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javassist.Modifier;
import javassist.bytecode.AnnotationDefaultAttribute;

/** What programs may use of some jars: the public members of the packages that they export. */
record Api(List<Path> jars) {
    /** The processor is only ever called by javac. */
    static final List<String> MODULES = List.of("annotations", "runtime", "algorithms", "selftest", "spark");

    static Api of(Checkout checkout, List<String> modules) {
        return new Api(modules.stream().map(checkout::jar).toList());
    }

    Set<String> packages() {
        Set<String> packages = new TreeSet<>();
        for (ModuleReference jar : ModuleFinder.of(jars.toArray(Path[]::new)).findAll()) {
            ModuleDescriptor module = jar.descriptor();
            if (module.isAutomatic()) packages.addAll(module.packages());
            module.exports().stream()
                    .filter(exports -> !exports.isQualified())
                    .forEach(exports -> packages.add(exports.source()));
        }
        return packages;
    }

    /** {@return each change that could keep a program written against {@code old} from compiling or linking} */
    List<String> breaksOf(Api old) {
        Options options = Options.newDefault();
        options.setIgnoreMissingClasses(true);
        options.setOutputOnlyModifications(true);
        JarArchiveComparatorOptions comparison = JarArchiveComparatorOptions.of(options);
        old.packages()
                .forEach(name -> comparison.getFilters().getIncludes().add(new JavadocLikePackageFilter(name, true)));
        List<JApiClass> types = new JarArchiveComparator(comparison).compare(old.archives(), archives());
        Set<String> visible = types.stream()
                .filter(type -> type.getOldClass()
                        .filter(before -> !Modifier.isPackage(before.getModifiers()))
                        .isPresent())
                .map(JApiClass::getFullyQualifiedName)
                .collect(Collectors.toSet());
        // japicmp counts the loss of a constructor that only its package could call, until such members are filtered
        // out.
        new OutputFilter(options).filter(types);
        types.forEach(type -> type.getMethods().removeIf(Api::isNewElementWithDefault));
        Stream<String> changed = types.stream()
                .filter(type -> !type.isBinaryCompatible() || !type.isSourceCompatible())
                .filter(type -> isReachable(type.getFullyQualifiedName(), visible))
                .map(type -> new StdoutOutputGenerator(options, new ArrayList<>(List.of(type))).generate());
        Stream<String> hidden = old.packages().stream()
                .filter(name -> !packages().contains(name))
                .map(name -> name + " is no longer exported");
        return Stream.concat(changed, hidden).toList();
    }

    /** japicmp takes an annotation for an interface that programs implement. */
    private static boolean isNewElementWithDefault(JApiMethod method) {
        return method.getOldMethod().isEmpty()
                && method.getNewMethod()
                        .map(added -> added.getMethodInfo().getAttribute(AnnotationDefaultAttribute.tag))
                        .isPresent();
    }

    /** A type in an interface is public even if the interface is not. */
    private static boolean isReachable(String type, Set<String> visible) {
        int nested = type.lastIndexOf('$');
        return visible.contains(type) && (nested < 0 || isReachable(type.substring(0, nested), visible));
    }

    private List<JApiCmpArchive> archives() {
        return jars.stream().map(jar -> new JApiCmpArchive(jar.toFile(), "1")).toList();
    }
}
