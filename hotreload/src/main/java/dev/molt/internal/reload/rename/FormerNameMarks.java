package dev.molt.internal.reload.rename;

import dev.molt.internal.reload.bytecode.Annotations;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.plan.Unit;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** Reads and adds the {@code @FormerName}s of compiled classes. */
public final class FormerNameMarks {
    private static final String FORMER_NAME = Annotations.FORMER_NAME;

    private FormerNameMarks() {}

    /** Adds a {@code @FormerName} for each rename in this file. Returns the same object if there is none. */
    static CompiledFile add(CompiledFile file, Collection<Rename> renames) {
        List<Rename> own = renames.stream()
                .filter(rename -> file.classes().containsKey(rename.to().type()))
                .toList();
        if (own.isEmpty()) {
            return file;
        }
        Map<String, byte[]> classes = new LinkedHashMap<>(file.classes());
        own.stream()
                .collect(Collectors.groupingBy(rename -> rename.to().type()))
                .forEach((className, ofClass) ->
                        classes.computeIfPresent(className, (name, bytes) -> add(bytes, ofClass)));
        return file.withClasses(classes);
    }

    /** All former names in a file, written or inferred, each as a text such as {@code Door.hp to health}. */
    public static Set<String> in(@Nullable Unit unit) {
        return unit == null
                ? new HashSet<>()
                : renamesIn(unit.file()).stream().map(Rename::toString).collect(Collectors.toCollection(HashSet::new));
    }

    /**
     * Returns a rename for each {@code @FormerName} in the file. A class's former name without a dot is assumed to be
     * in the same package and outer class: {@code @FormerName("Gate")} on {@code game.Door} means {@code game.Gate}.
     */
    static List<Rename> renamesIn(CompiledFile file) {
        List<Rename> renames = new ArrayList<>();
        for (ClassNode type : markedClasses(file)) {
            String beside =
                    type.name.substring(0, Math.max(type.name.lastIndexOf('/'), type.name.lastIndexOf('$')) + 1);
            for (String former : Annotations.formerNames(type.visibleAnnotations)) {
                renames.add(new Rename(
                        Name.ofClass(former.contains(".") ? former.replace('.', '/') : beside + former),
                        Name.ofClass(type.name)));
            }
            type.fields.forEach(field -> Annotations.formerNames(field.visibleAnnotations)
                    .forEach(former ->
                            renames.add(new Rename(new Name(type.name, former), new Name(type.name, field.name)))));
        }
        return renames;
    }

    /**
     * Parses and returns the file's classes that mention {@code @FormerName}. A text search of the bytes rules out the
     * others, which is much faster than parsing them.
     */
    private static List<ClassNode> markedClasses(CompiledFile file) {
        return file.classes().values().stream()
                .filter(bytes -> new String(bytes, StandardCharsets.ISO_8859_1).contains(FORMER_NAME))
                .map(ClassFiles::read)
                .toList();
    }

    private static byte[] add(byte[] bytes, List<Rename> renames) {
        ClassNode type = ClassFiles.read(bytes);
        renames.stream()
                .collect(Collectors.groupingBy(
                        Rename::to, Collectors.mapping(rename -> rename.from().qualified(), Collectors.toList())))
                .forEach((name, formers) -> {
                    FieldNode field = ClassFiles.field(type, name.field());
                    if (name.isClass()) {
                        type.visibleAnnotations = with(type.visibleAnnotations, formers);
                    } else if (field != null) {
                        field.visibleAnnotations = with(field.visibleAnnotations, formers);
                    }
                });
        return ClassFiles.write(type);
    }

    private static List<AnnotationNode> with(@Nullable List<AnnotationNode> annotations, List<String> formers) {
        AnnotationNode mark = new AnnotationNode(FORMER_NAME);
        mark.values = List.of(
                "value",
                Stream.concat(Annotations.formerNames(annotations).stream(), formers.stream())
                        .distinct()
                        .toList());
        List<AnnotationNode> all = new ArrayList<>(Objects.requireNonNullElse(annotations, List.of()));
        all.removeIf(annotation -> annotation.desc.equals(FORMER_NAME));
        all.add(mark);
        return all;
    }
}
