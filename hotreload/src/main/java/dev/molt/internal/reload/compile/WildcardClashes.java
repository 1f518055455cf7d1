package dev.molt.internal.reload.compile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.ast.ImportReference;
import org.eclipse.jdt.internal.compiler.lookup.Binding;
import org.eclipse.jdt.internal.compiler.lookup.CompilationUnitScope;
import org.eclipse.jdt.internal.compiler.lookup.ImportBinding;
import org.eclipse.jdt.internal.compiler.lookup.PackageBinding;
import org.eclipse.jdt.internal.compiler.lookup.ProblemReasons;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;

/**
 * Keeps a game compiling when Molt gains a class with the name of one of the game's. A file that has both
 * {@code import dev.molt.kit.*} and {@code import physics.*} would then find two classes called {@code Collider}. It is
 * compiled again, as if it also had {@code import physics.Collider}.
 */
final class WildcardClashes {
    private final Predicate<String> isInLibrary;

    /** The full names of the classes to import, by the file's path. */
    private final Map<String, Set<String>> imports = new HashMap<>();

    /** {@code isInLibrary} tests whether the JDK or a library has the class with a given internal name. */
    WildcardClashes(Predicate<String> isInLibrary) {
        this.isInLibrary = isInLibrary;
    }

    /** How many imports have been chosen. If a compile has raised it, that compile must be repeated. */
    int count() {
        return imports.values().stream().mapToInt(Set::size).sum();
    }

    /**
     * Looks in a file that has just been compiled for class names that are ambiguous between Molt's class and one
     * other, and records the explicit imports that resolve them.
     */
    void findIn(CompilationUnitDeclaration unit) {
        CompilationUnitScope scope = unit.scope;
        char[][] names = unit.compilationResult.simpleNameReferences;
        if (!unit.compilationResult.hasErrors() || scope == null || scope.imports == null || names == null) {
            return;
        }
        for (char[] name : names) {
            if (scope.getType(name).problemId() != ProblemReasons.Ambiguous) {
                continue;
            }
            List<ReferenceBinding> rivals = candidates(scope, name);
            boolean inKit = rivals.stream().anyMatch(type -> nameOf(type).startsWith("dev/molt/kit/"));
            rivals.removeIf(type -> nameOf(type).startsWith("dev/molt/"));
            // The game's own class always wins. A class of the JDK or a library wins only against one in dev.molt.kit,
            // as silently choosing java.awt.Color over Molt's Color would hide a wrong import.
            if (rivals.size() == 1 && (inKit || !isInLibrary.test(nameOf(rivals.get(0))))) {
                imports.computeIfAbsent(String.valueOf(unit.getFileName()), path -> new LinkedHashSet<>())
                        .add(String.valueOf(rivals.get(0).erasure().readableName())
                                .replaceFirst("<.*", ""));
            }
        }
    }

    /**
     * Adds the chosen imports to the syntax tree of a file that has just been parsed. The source text is not changed,
     * so errors keep their lines and columns.
     */
    void addTo(CompilationUnitDeclaration unit) {
        for (String type : imports.getOrDefault(String.valueOf(unit.getFileName()), Set.of())) {
            char[][] parts = CharOperation.splitOn('.', type.toCharArray());
            unit.imports = Arrays.copyOf(unit.imports, unit.imports.length + 1);
            unit.imports[unit.imports.length - 1] = new ImportReference(parts, new long[parts.length], false, 0);
        }
    }

    /** The visible classes of that name in the file's wildcard imports. */
    private static List<ReferenceBinding> candidates(CompilationUnitScope scope, char[] name) {
        Set<ReferenceBinding> found = new LinkedHashSet<>();
        for (ImportBinding wildcard : scope.imports) {
            Binding from = wildcard.onDemand ? wildcard.getResolvedImport() : null;
            Binding member = null;
            if (from instanceof PackageBinding inPackage) {
                member = inPackage.getTypeOrPackage(name, scope.module(), false);
            } else if (from instanceof ReferenceBinding outer) {
                member = scope.findMemberType(name, outer);
            }
            if (member instanceof ReferenceBinding type && type.isValidBinding() && type.canBeSeenBy(scope.fPackage)) {
                found.add(type);
            }
        }
        return new ArrayList<>(found);
    }

    private static String nameOf(ReferenceBinding type) {
        return String.valueOf(type.constantPoolName());
    }
}
