package dev.molt.internal.reload.bytecode;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Describes where a statement gets the objects that it gives to a field, in words that stay the same if only the
 * field's name and type change. For {@code sword = new Sword(3)}, that is "Sword".
 */
final class ValueSources {
    private ValueSources() {}

    /**
     * Describes the values that the statement assigns or adds to a field. The list is empty if it does neither.
     *
     * @param use the instruction that reads or assigns the field
     * @param classes the classes of the saved files, by name
     */
    static List<String> of(
            AbstractInsnNode use, Statements.Statement statement, Flow flow, Map<String, ClassNode> classes) {
        boolean addsItem = statement.code().stream()
                .anyMatch(each -> each.getOpcode() == Opcodes.AASTORE
                        || each instanceof MethodInsnNode call && Fills.adds(call.name));
        if (!ClassFiles.isFieldStore(use) && !addsItem) {
            return List.of();
        }
        Stream<AbstractInsnNode> stored =
                ClassFiles.isFieldStore(use) ? flow.valuesOf(flow.operand(use, 1)) : Stream.empty();
        return Stream.concat(stored, statement.code().stream().filter(each -> classNamedBy(each) != null))
                .flatMap(each -> Stream.ofNullable(describe(each, classes)))
                .toList();
    }

    private static @Nullable String describe(AbstractInsnNode value, Map<String, ClassNode> classes) {
        if (value instanceof MethodInsnNode call) {
            return firstName(call.owner, classes) + "." + call.name;
        } else if (value instanceof FieldInsnNode read) {
            return firstName(read.owner, classes) + "." + read.name;
        } else if (value instanceof LdcInsnNode load && load.cst instanceof String) {
            return "String";
        }
        String className = classNamedBy(value);
        return className == null ? null : firstName(className, classes);
    }

    private static @Nullable String classNamedBy(AbstractInsnNode instruction) {
        if (instruction instanceof LdcInsnNode load && load.cst instanceof Type type) {
            return type.getInternalName();
        }
        return instruction.getOpcode() == Opcodes.NEW ? ((TypeInsnNode) instruction).desc : null;
    }

    /**
     * Returns the class's first {@code @FormerName} if it has one, and otherwise its name, both without the package. A
     * renamed class is thus described by the same word before and after the rename.
     */
    private static String firstName(String className, Map<String, ClassNode> classes) {
        ClassNode type = classes.get(className);
        List<String> former = type == null ? List.of() : Annotations.formerNames(type.visibleAnnotations);
        return (former.isEmpty() ? className : former.get(0)).replaceAll(".*[/$.]", "");
    }
}
