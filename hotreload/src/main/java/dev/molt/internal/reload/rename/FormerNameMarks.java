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

    /** All former names in a file, written or inferred, each as a text such as {@code Door.health hp}. */
    public static Set<String> in(@Nullable Unit unit) {
        Set<String> marks = new HashSet<>();
        for (byte[] bytes :
                unit == null ? List.<byte[]>of() : unit.file().classes().values()) {
            // Few classes have a mark, and a save should not wait for the others to be parsed.
            if (new String(bytes, StandardCharsets.ISO_8859_1).contains(FORMER_NAME)) {
                ClassNode type = ClassFiles.read(bytes);
                Annotations.formerNames(type.visibleAnnotations).forEach(former -> marks.add(type.name + " " + former));
                for (FieldNode field : type.fields) {
                    Annotations.formerNames(field.visibleAnnotations)
                            .forEach(former -> marks.add(type.name + "." + field.name + " " + former));
                }
            }
        }
        return marks;
    }

    private static byte[] add(byte[] bytes, List<Rename> renames) {
        ClassNode type = ClassFiles.read(bytes);
        renames.stream()
                .collect(Collectors.groupingBy(
                        Rename::to, Collectors.mapping(rename -> rename.from().spelling(), Collectors.toList())))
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
