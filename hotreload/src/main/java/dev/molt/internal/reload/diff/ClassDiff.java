package dev.molt.internal.reload.diff;

import dev.molt.internal.core.property.Successors;
import dev.molt.internal.reload.bytecode.Annotations;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.CodeText;
import dev.molt.internal.reload.bytecode.InternalNames;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * How two versions of a class differ.
 *
 * @param members the name and descriptor of each field and method that was added, removed or given other modifiers,
 *     except those that the compiler generates
 * @param redeclared the {@code members}, and those whose annotations or generic types differ
 * @param fieldPairs maps the old name of each surviving field to its new name
 * @param looksDifferent whether reflection can tell the two versions apart
 * @param editsConstructor whether a constructor, or an initializer that it runs, was edited
 * @param needsNewClass describes a difference that cannot be patched into a loaded class; null if there is none
 */
public record ClassDiff(
        String name,
        Set<String> members,
        Set<String> redeclared,
        Map<String, String> fieldPairs,
        boolean looksDifferent,
        boolean editsConstructor,

        @Nullable String needsNewClass) {

    static ClassDiff of(ClassNode before, ClassNode after) {
        Set<String> members = differing(ClassFiles.members(before), ClassFiles.members(after));
        members.removeIf(ClassDiff::isTheCompilers);
        Set<String> redeclared = differing(declarations(before), declarations(after));
        redeclared.removeIf(ClassDiff::isTheCompilers);
        redeclared.addAll(members);
        boolean editsConstructor = !code(before, "<init>").equals(code(after, "<init>"));
        Map<String, String> pairs = pairFields(before, after);
        return new ClassDiff(
                after.name,
                members,
                redeclared,
                pairs,
                !redeclared.isEmpty() || !outline(before).equals(outline(after)),
                editsConstructor,
                Headers.difference(before, after, pairs));
    }

    /** Returns the class's name without its package, for messages. */
    public String label() {
        return InternalNames.withoutPackage(name);
    }

    private static Map<String, String> pairFields(ClassNode before, ClassNode after) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (FieldNode old : before.fields) {
            FieldNode now = Successors.of(
                    old.name,
                    after.fields,
                    field -> field.name,
                    field -> Annotations.formerNames(field.visibleAnnotations),
                    name -> ClassFiles.field(before, name) == null);
            boolean isTaken = now != null
                    && !now.name.equals(old.name)
                    && (ClassFiles.field(before, now.name) != null || pairs.containsValue(now.name));
            if (now != null && !isTaken && ((old.access ^ now.access) & Opcodes.ACC_STATIC) == 0) {
                pairs.put(old.name, now.name);
            }
        }
        return pairs;
    }

    /**
     * Whether the compiler made the member up: a lambda's body, a switch table or the assertion flag. No other file
     * can use those.
     */
    private static boolean isTheCompilers(String member) {
        return ClassFiles.isLambdaBody(member)
                || member.startsWith("<clinit>")
                || member.startsWith("$SWITCH_TABLE$")
                || member.startsWith(StaticBlocks.ASSERTION_FLAG);
    }

    private static Set<String> differing(Map<String, ?> olds, Map<String, ?> news) {
        Set<String> keys = new TreeSet<>(olds.keySet());
        keys.addAll(news.keySet());
        keys.removeIf(key -> Objects.equals(olds.get(key), news.get(key)));
        return keys;
    }

    private static Map<String, String> declarations(ClassNode type) {
        Map<String, String> texts = new HashMap<>();
        type.fields.forEach(field -> texts.put(
                field.name + field.desc,
                Annotations.toText(field.signature, field.visibleAnnotations, field.value != null)));
        type.methods.forEach(method -> texts.put(
                method.name + method.desc,
                Annotations.toText(
                        method.signature,
                        method.exceptions,
                        method.visibleAnnotations,
                        method.visibleParameterAnnotations)));
        return texts;
    }

    private static String outline(ClassNode type) {
        return Annotations.toText(
                type.visibleAnnotations,
                type.fields.stream()
                        .map(field -> field.name)
                        .filter(name -> !isTheCompilers(name))
                        .toList());
    }

    private static List<String> code(ClassNode type, String methodName) {
        return type.methods.stream()
                .filter(method -> method.name.equals(methodName))
                .map(CodeText::of)
                .toList();
    }
}
