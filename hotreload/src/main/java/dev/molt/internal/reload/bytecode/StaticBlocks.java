package dev.molt.internal.reload.bytecode;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The part of a class's initialization that is more than its fields' initializers: static blocks, and an enum's
 * constants.
 */
public final class StaticBlocks {
    /** The field that a class gets with its first {@code assert}. */
    public static final String ASSERTION_FLAG = "$assertionsDisabled";

    /**
     * The name of the generated method that runs only the static blocks, and the initializers of the fields they use.
     */
    public static final String METHOD = "molt$blocks";

    /** The made-up field name under which a class's static blocks are listed among its fields' initializers. */
    public static final String NAME = "<blocks>";

    private StaticBlocks() {}

    /**
     * The code that gives one static field its first value.
     *
     * @param own the initializer's expression, without the store into the field
     * @param withBlocks the same expression, followed by the parts of the class's static blocks that may use the field
     */
    record FieldCode(List<AbstractInsnNode> own, List<AbstractInsnNode> withBlocks) {}

    /**
     * A static initializer, split into its parts. The instructions include labels and stack map frames.
     *
     * @param blocks the static blocks, and the initializers of the fields that they work on
     * @param constants by name, the expression that makes each of an enum's constants
     */
    public record InitializerSplit(Set<AbstractInsnNode> blocks, Map<String, List<AbstractInsnNode>> constants) {
        public boolean hasBlocks() {
            return blocks.stream().anyMatch(instruction -> instruction.getOpcode() >= 0);
        }
    }

    /** Splits the class's static initializer, given the initializers of its fields. */
    public static InitializerSplit partsOf(ClassNode type, Collection<InitializerFinder.Found> initializers) {
        MethodNode method = ClassFiles.method(type, "<clinit>", "()V");
        if (method == null) {
            return new InitializerSplit(Set.of(), Map.of());
        }
        InitializerSplit parts = new InitializerSplit(rest(method, initializers), new LinkedHashMap<>());
        List<AbstractInsnNode> statement = new ArrayList<>();
        for (AbstractInsnNode instruction : method.instructions) {
            FieldNode field = instruction.getOpcode() == Opcodes.PUTSTATIC
                    ? ClassFiles.field(type, ((FieldInsnNode) instruction).name)
                    : null;
            if (field == null) {
                statement.add(instruction);
                continue;
            }
            // An enum's constants come first, each in a statement of its own.
            if ((field.access & (Opcodes.ACC_ENUM | Opcodes.ACC_SYNTHETIC)) != 0) {
                statement.forEach(parts.blocks::remove);
                parts.blocks.remove(instruction);
                parts.constants.put(field.name, statement);
            }
            statement = new ArrayList<>();
        }
        return parts;
    }

    /**
     * The class of each of an enum's constants, by name and in order. A constant with a body has a class of its own.
     */
    public static Map<String, String> classesOfConstants(ClassNode type) {
        Map<String, String> classes = new LinkedHashMap<>();
        partsOf(type, List.of()).constants.forEach((name, code) -> {
            if ((requireNonNull(ClassFiles.field(type, name)).access & Opcodes.ACC_ENUM) != 0) {
                // The last call in the code that creates an enum constant is its constructor, so that call's class ends
                // up in the map. Earlier calls only compute the constructor's arguments.
                code.stream()
                        .filter(MethodInsnNode.class::isInstance)
                        .forEach(call -> classes.put(name, ((MethodInsnNode) call).owner));
            }
        });
        return classes;
    }

    /**
     * The code that initializes each static field, by name. Enum constants and their generated array are included, and
     * the static blocks are under {@link #NAME}.
     */
    static Map<String, FieldCode> byField(ClassNode type) {
        Map<String, FieldCode> parts = new LinkedHashMap<>();
        MethodNode method = ClassFiles.method(type, "<clinit>", "()V");
        if (method == null) {
            return parts;
        }
        Collection<InitializerFinder.Found> initializers =
                InitializerFinder.of(type, Map.of()).values();
        InitializerSplit split = partsOf(type, initializers);
        Set<AbstractInsnNode> blocks = split.blocks;
        split.constants.forEach(
                (name, statement) -> parts.put(name, new FieldCode(withoutOrdinal(statement, name), statement)));
        parts.put(NAME, new FieldCode(List.copyOf(blocks), List.copyOf(blocks)));
        for (InitializerFinder.Found found : initializers) {
            if (found.store().getOpcode() == Opcodes.PUTSTATIC) {
                List<AbstractInsnNode> own = between(found.first(), found.store());
                parts.put(
                        found.store().name,
                        new FieldCode(
                                own,
                                found.initializer().standsAlone()
                                        ? own
                                        : Stream.concat(own.stream(), blocksAround(found, blocks).stream())
                                                .toList()));
            }
        }
        return parts;
    }

    /**
     * Returns the static blocks' instructions that may work on the field. The blocks' code is cut after each assignment
     * of another static field of the class, and the pieces that mention this field are returned.
     */
    private static List<AbstractInsnNode> blocksAround(InitializerFinder.Found found, Set<AbstractInsnNode> blocks) {
        List<AbstractInsnNode> around = new ArrayList<>();
        List<AbstractInsnNode> part = new ArrayList<>();
        boolean usesField = false;
        for (AbstractInsnNode instruction : blocks) {
            part.add(instruction);
            if (instruction instanceof FieldInsnNode use && use.owner.equals(found.store().owner)) {
                usesField |= use.name.equals(found.store().name);
                if (use.getOpcode() == Opcodes.PUTSTATIC && !use.name.equals(found.store().name)) {
                    around.addAll(usesField ? part : List.of());
                    part.clear();
                    usesField = false;
                }
            }
        }
        around.addAll(usesField ? part : List.of());
        return around;
    }

    /** The static initializer's code, without the field initializers that can be evaluated by themselves. */
    private static Set<AbstractInsnNode> rest(MethodNode method, Collection<InitializerFinder.Found> initializers) {
        Set<AbstractInsnNode> code = new LinkedHashSet<>(Arrays.asList(method.instructions.toArray()));
        for (InitializerFinder.Found found : initializers) {
            if (found.store().getOpcode() == Opcodes.PUTSTATIC
                    && found.initializer().standsAlone()) {
                between(found.first(), found.store().getNext()).forEach(code::remove);
            }
        }
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction.getOpcode() == Opcodes.RETURN) {
                code.remove(instruction);
            } else if (instruction.getOpcode() == Opcodes.PUTSTATIC
                    && ((FieldInsnNode) instruction).name.equals(ASSERTION_FLAG)) {
                // The compiler begins the static initializer with code that sets $assertionsDisabled. Remove all of
                // that code.
                between(method.instructions.getFirst(), instruction.getNext()).forEach(code::remove);
            }
        }
        return code;
    }

    /**
     * An enum constant's creation without its ordinal, so that inserting a constant above it is not seen as an edit.
     */
    private static List<AbstractInsnNode> withoutOrdinal(List<AbstractInsnNode> creation, String constant) {
        return creation.stream()
                .filter(each -> !(each.getPrevious() instanceof LdcInsnNode name && constant.equals(name.cst)))
                .toList();
    }

    static List<AbstractInsnNode> between(AbstractInsnNode first, AbstractInsnNode end) {
        List<AbstractInsnNode> code = new ArrayList<>();
        for (AbstractInsnNode each = first; each != end; each = each.getNext()) {
            code.add(each);
        }
        return code;
    }
}
