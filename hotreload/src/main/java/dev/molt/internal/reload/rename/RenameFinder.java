package dev.molt.internal.reload.rename;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.Annotations;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.FieldRenames;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.ClassSuccessors;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Recognises a save that only renames, as an IDE's refactoring does. It pairs removed names with added ones, and
 * applies those pairs to the old code. They are accepted if that gives exactly the new code, and no other pairing does.
 * For a save that also edits code, {@link FieldRenames} looks for renamed fields.
 */
public final class RenameFinder {
    private final Program running;
    private final List<CompiledFile> oldFiles;
    private final Map<String, ClassNode> olds = new TreeMap<>();
    private final Map<String, ClassNode> news = new TreeMap<>();
    private final Map<String, String> knownClasses;
    private final Map<String, String> classes;
    private final Map<Name, String> markedFields = new LinkedHashMap<>();
    private final Map<Name, String> fields = new LinkedHashMap<>();
    private final Map<Name, String> methods = new HashMap<>();

    private RenameFinder(Program running, List<CompiledFile> oldFiles, List<CompiledFile> saved, Set<String> removed) {
        this.running = running;
        this.oldFiles = oldFiles;
        oldFiles.forEach(file -> olds.putAll(ClassFiles.read(file.classes())));
        saved.forEach(file -> news.putAll(ClassFiles.read(file.classes())));
        knownClasses = new TreeMap<>(
                ClassSuccessors.of(new Change(saved.stream().map(Unit::new).toList(), removed).applyTo(running)));
        knownClasses.keySet().retainAll(olds.keySet());
        classes = ClassMatcher.of(olds, news, knownClasses);
        classes.forEach((from, to) -> {
            ClassNode now = news.get(to);
            if (now != null) {
                pairFields(requireNonNull(olds.get(from)), now);
                pairMethods(requireNonNull(olds.get(from)), now);
            }
        });
    }

    public static DetectedRenames find(Program running, Collection<CompiledFile> compiled, Set<String> removed) {
        return of(running, compiled.stream(), removed).map(RenameFinder::found).orElse(DetectedRenames.NONE);
    }

    /** The paths of the change's files that differ in names alone, so that what they compute is the same. */
    public static Set<String> renamedOnlyFiles(Program running, Change change) {
        return of(running, change.units().stream().map(Unit::file), change.removed())
                .flatMap(finder -> finder.renamedOnlyFiles(finder.fields))
                .orElse(Set.of());
    }

    /** Creates a finder for the saved files, or returns empty if no class or field name has disappeared from them. */
    private static Optional<RenameFinder> of(Program running, Stream<CompiledFile> compiled, Set<String> removed) {
        List<CompiledFile> saved = compiled.filter(file -> {
                    Unit old = running.unit(file.path());
                    return !file.hasErrors()
                            && (old == null || !old.file().sourceHash().equals(file.sourceHash()));
                })
                .toList();
        List<CompiledFile> oldFiles = Stream.concat(saved.stream().map(CompiledFile::path), removed.stream())
                .map(running::unit)
                .filter(Objects::nonNull)
                .map(Unit::file)
                .toList();
        return oldFiles.isEmpty() || namesIn(saved).containsAll(namesIn(oldFiles))
                ? Optional.empty()
                : Optional.of(new RenameFinder(running, oldFiles, saved, removed));
    }

    /** The names of the files' classes and fields. It skips the code, because every save runs this. */
    static Set<Name> namesIn(Collection<CompiledFile> files) {
        Set<Name> names = new HashSet<>();
        for (CompiledFile file : files) {
            file.classes().forEach((name, bytes) -> {
                ClassNode type = ClassFiles.readDeclarations(bytes);
                names.add(Name.ofClass(name));
                type.fields.forEach(field -> names.add(new Name(name, field.name)));
            });
        }
        return names;
    }

    private DetectedRenames found() {
        List<Rename> marked = renames(knownClasses, markedFields);
        List<Rename> proposed = renames(classes, fields);
        if (proposed.equals(marked) || !fits(fields) || hasSecondReading()) {
            proposed = renames(knownClasses, fieldsUsedAlike());
        }
        Set<Rename> inferred = new LinkedHashSet<>(proposed);
        inferred.removeAll(marked);
        // A nested class whose outer class was renamed keeps its simple name, and needs no @FormerName of its own.
        inferred.removeIf(rename -> rename.from().word().equals(rename.to().word()));
        return new DetectedRenames(proposed, inferred);
    }

    /**
     * The field renames in a save that also edits code: those with {@code @FormerName}, and those that
     * {@link FieldRenames} finds.
     */
    private Map<Name, String> fieldsUsedAlike() {
        Map<Name, String> pairs = new LinkedHashMap<>(markedFields);
        knownClasses.forEach((from, to) -> {
            ClassNode now = news.get(to);
            if (now != null) {
                FieldRenames.of(requireNonNull(olds.get(from)), now, olds, news)
                        .pairs()
                        .forEach((old, name) -> pairs.put(new Name(from, old), name));
            }
        });
        return pairs;
    }

    private List<Rename> renames(Map<String, String> classPairs, Map<Name, String> fieldPairs) {
        List<Rename> renames = new ArrayList<>();
        classPairs.forEach((from, to) -> {
            if (!from.equals(to) && ClassMatcher.isNamed(from)) {
                renames.add(new Rename(Name.ofClass(from), Name.ofClass(to)));
            }
        });
        fieldPairs.forEach((from, to) -> {
            String owner = classPairs.getOrDefault(from.type(), from.type());
            if ((declaration(from).access & Opcodes.ACC_SYNTHETIC) == 0) {
                renames.add(new Rename(new Name(owner, from.field()), new Name(owner, to)));
            }
        });
        return renames;
    }

    /**
     * Pairs each new field with the one that its {@code @FormerName} names, or else with the removed field at the same
     * position.
     */
    private void pairFields(ClassNode old, ClassNode now) {
        for (int i = 0; i < now.fields.size(); i++) {
            FieldNode field = now.fields.get(i);
            if (ClassFiles.field(old, field.name) != null) {
                continue;
            }
            Optional<String> former = Annotations.formerNames(field.visibleAnnotations).stream()
                    .filter(name -> ClassFiles.field(old, name) != null)
                    .findFirst();
            if (former.isPresent()) {
                markedFields.put(new Name(old.name, former.get()), field.name);
                fields.put(new Name(old.name, former.get()), field.name);
            } else if (old.fields.size() == now.fields.size()
                    && ClassFiles.field(now, old.fields.get(i).name) == null) {
                fields.putIfAbsent(new Name(old.name, old.fields.get(i).name), field.name);
            }
        }
    }

    /** Pairs removed and added methods in order, because an IDE renames a field's getter and setter along with it. */
    private void pairMethods(ClassNode old, ClassNode now) {
        List<MethodNode> gone = methodsOnlyIn(old, now);
        List<MethodNode> come = methodsOnlyIn(now, old);
        for (int i = 0; i < gone.size() && gone.size() == come.size(); i++) {
            methods.put(new Name(old.name, gone.get(i).name + gone.get(i).desc), come.get(i).name);
        }
    }

    private static List<MethodNode> methodsOnlyIn(ClassNode type, ClassNode other) {
        Set<String> others = other.methods.stream().map(method -> method.name).collect(Collectors.toSet());
        return type.methods.stream()
                .filter(method -> !others.contains(method.name))
                .toList();
    }

    /**
     * Whether the files that use the renamed names differ in nothing but names, assuming the field renames in
     * {@code fieldPairs}. The other files may have any edit.
     */
    private boolean fits(Map<Name, String> fieldPairs) {
        return renamedOnlyFiles(fieldPairs).isPresent();
    }

    /**
     * Returns the paths of the files whose old and new code differ only by the renames, assuming the field renames in
     * {@code fieldPairs}. Returns empty if a file that uses a renamed name also has other edits.
     */
    private Optional<Set<String>> renamedOnlyFiles(Map<Name, String> fieldPairs) {
        Set<String> paths = new HashSet<>();
        Map<String, String> words = new HashMap<>();
        renames(classes, fieldPairs)
                .forEach(rename -> words.put(rename.from().word(), rename.to().word()));
        RenamedCodeText renamed = new RenamedCodeText(running, classes, fieldPairs, methods, words);
        RenamedCodeText unchanged = new RenamedCodeText(running, Map.of(), Map.of(), Map.of(), words);
        for (CompiledFile file : oldFiles) {
            boolean concerned = false;
            boolean same = true;
            for (String name : file.classes().keySet()) {
                ClassNode old = requireNonNull(olds.get(name));
                ClassNode now = news.get(renamed.map(name));
                String expected = renamed.of(old);
                concerned |= !expected.equals(unchanged.of(old));
                same &= now != null && expected.equals(unchanged.of(now));
            }
            if (same) {
                paths.add(file.path());
            } else if (concerned) {
                return Optional.empty();
            }
        }
        return Optional.of(paths);
    }

    /**
     * Whether the renames are ambiguous, because two fields of one type could swap their new names and still fit. Enum
     * constants are never ambiguous, as their order is part of the code.
     */
    private boolean hasSecondReading() {
        List<Name> open = fields.keySet().stream()
                .filter(name -> !markedFields.containsKey(name) && (declaration(name).access & Opcodes.ACC_ENUM) == 0)
                .toList();
        for (int i = 0; i < open.size(); i++) {
            Name one = open.get(i);
            for (Name other : open.subList(0, i)) {
                if (one.type().equals(other.type()) && declaration(one).desc.equals(declaration(other).desc)) {
                    Map<Name, String> exchanged = new HashMap<>(fields);
                    exchanged.put(one, requireNonNull(fields.get(other)));
                    exchanged.put(other, requireNonNull(fields.get(one)));
                    if (fits(exchanged)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private FieldNode declaration(Name oldField) {
        return requireNonNull(ClassFiles.field(requireNonNull(olds.get(oldField.type())), oldField.field()));
    }
}
