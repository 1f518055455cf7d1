package dev.molt.internal.reload.bytecode;

import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AnnotationNode;

/** Reads annotations from ASM's trees. The lists may be null, which is how ASM represents no annotations. */
public final class Annotations {
    public static final String FORMER_NAME = "Ldev/molt/FormerName;";

    private Annotations() {}

    public static List<String> formerNames(@Nullable List<AnnotationNode> annotations) {
        return Objects.requireNonNullElse(annotations, List.<AnnotationNode>of()).stream()
                .filter(annotation -> annotation.desc.equals(FORMER_NAME))
                .flatMap(annotation -> ((List<?>) annotation.values.get(1)).stream())
                .map(String::valueOf)
                .toList();
    }

    static boolean has(@Nullable List<AnnotationNode> annotations, String descriptor) {
        return annotations != null && annotations.stream().anyMatch(annotation -> annotation.desc.equals(descriptor));
    }

    /** Writes annotations, lists and plain values as text, so that they can be compared. */
    public static String toText(@Nullable Object... values) {
        StringJoiner text = new StringJoiner(" ", "(", ")");
        for (Object value : values) {
            if (value instanceof AnnotationNode annotation) {
                text.add(toText(annotation.desc, annotation.values));
            } else if (value instanceof List<?> list) {
                text.add(toText(list.toArray()));
            } else {
                text.add(value instanceof Object[] array ? toText(array) : String.valueOf(value));
            }
        }
        return text.toString();
    }
}
