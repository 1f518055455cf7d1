package dev.molt.internal.reload.compile;

import dev.molt.internal.reload.bytecode.InternalNames;
import dev.molt.internal.reload.source.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The classes that {@code import module} brings in, by their simple names. Each module is listed at its first use. */
final class JdkModules {
    private final Map<Module, Map<String, List<String>>> listed = new HashMap<>();

    /**
     * The internal names of the module's exported classes that have one of those simple names. Empty if the JDK has no
     * such module.
     */
    Optional<Set<String>> classesNamed(String module, Set<String> simpleNames) {
        return ModuleLayer.boot()
                .findModule(module)
                .map(found -> withThosePassedOn(found)
                        .distinct()
                        .map(each -> listed.computeIfAbsent(each, JdkModules::list))
                        .flatMap(classes ->
                                simpleNames.stream().flatMap(name -> classes.getOrDefault(name, List.of()).stream()))
                        .collect(Collectors.toSet()));
    }

    private static Stream<Module> withThosePassedOn(Module module) {
        return Stream.concat(
                Stream.of(module),
                module.getDescriptor().requires().stream()
                        .filter(required ->
                                required.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE))
                        .flatMap(required -> ModuleLayer.boot().findModule(required.name()).stream())
                        .flatMap(JdkModules::withThosePassedOn));
    }

    private static Map<String, List<String>> list(Module module) {
        ResolvedModule resolved =
                ModuleLayer.boot().configuration().findModule(module.getName()).orElseThrow();
        try (ModuleReader reader = resolved.reference().open();
                Stream<String> entries = reader.list()) {
            return entries.filter(entry -> entry.endsWith(".class") && !entry.contains("$"))
                    .map(entry -> entry.substring(0, entry.length() - ".class".length()))
                    .filter(name ->
                            module.isExported(InternalNames.packageOf(name).replace('/', '.')))
                    .collect(Collectors.groupingBy(SourceFile::fileName));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
