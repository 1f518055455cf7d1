package dev.molt.internal.reload.carry;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The static fields of the libraries, in which registries and singletons keep scripts' objects and classes. */
final class LibraryStatics {
    private LibraryStatics() {}

    /** The libraries' static fields through which an object that the swap replaces may be reachable. */
    static List<OpenField> of(ClassMapping mapping) {
        return of(mapping.before(), mapping.retiring(), mapping.reachability());
    }

    /**
     * Returns the libraries' static fields that may refer, directly or not, to an object of the script classes that
     * {@code reachability} was created for. Of a host's libraries, only those that the scripts in {@code loaders} use
     * are searched.
     */
    static List<OpenField> of(Generation generation, Set<ScriptLoader> loaders, TypeReachability reachability) {
        return Stream.concat(
                        staticsOf(LoadedClasses.definedBy(generation.platform().libraries())).stream(),
                        ofTheHost(generation, loaders).stream())
                .filter(field -> mayLead(field, reachability))
                .toList();
    }

    /**
     * The static fields of those libraries on a host's class path that the scripts in {@code loaders} refer to. The
     * others are left out, as that class path also holds Molt and its compiler.
     */
    static List<OpenField> ofTheHost(Generation generation, Set<ScriptLoader> loaders) {
        List<Class<?>> classes = new ArrayList<>();
        Set<String> used = vendorsUsedBy(loaders);
        for (ClassLoader host = generation.platform().libraries().getParent();
                host != null && !used.isEmpty();
                host = host.getParent()) {
            LoadedClasses.definedBy(host).stream()
                    .filter(type -> !Layout.isJdk(type) && used.contains(vendorOf(type.getName())))
                    .forEach(classes::add);
        }
        return staticsOf(classes);
    }

    private static List<OpenField> staticsOf(List<Class<?>> classes) {
        return classes.stream()
                .filter(LoadedClasses::isInitialized)
                .flatMap(LibraryStatics::readableStaticsOf)
                .toList();
    }

    private static Stream<OpenField> readableStaticsOf(Class<?> type) {
        try {
            return OpenField.staticsOf(type).stream();
        } catch (LinkageError optionalDependency) {
            return Stream.empty();
        }
    }

    private static boolean mayLead(OpenField field, TypeReachability reachability) {
        try {
            return reachability.mayLead(field.field().getGenericType());
        } catch (LinkageError | TypeNotPresentException optionalDependency) {
            return false;
        }
    }

    private static Set<String> vendorsUsedBy(Set<ScriptLoader> loaders) {
        Set<String> names = new HashSet<>();
        loaders.forEach(loader -> loader.units()
                .forEach(unit -> unit.classes().values().forEach(type -> names.addAll(type.mentioned()))));
        return names.stream()
                .map(name -> name.replace('/', '.'))
                .filter(name ->
                        !name.startsWith("java") && ClassPath.SHARED.stream().noneMatch(name::startsWith))
                .map(LibraryStatics::vendorOf)
                .collect(Collectors.toSet());
    }

    /** The first two parts of its package's name, such as {@code com.badlogic}. */
    private static String vendorOf(String className) {
        int first = className.indexOf('.');
        int second = className.indexOf('.', first + 1);
        return className.substring(0, Math.max(0, second < 0 ? first : second));
    }
}
