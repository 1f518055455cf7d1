package dev.molt.internal.reload.bytecode;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Computes a callback's <em>anchor</em>: a text that says where the callback is stored or passed, such as "field onHit"
 * or "the second argument of every()". The anchor identifies it even after the code around it was edited.
 */
final class Anchors {
    /**
     * Matches the return types of the calls that wrap a callback in another, such as {@code Comparator.comparing}. For
     * those calls, the anchor also says where the wrapper is stored or passed.
     */
    private static final Pattern WRAPPERS = Pattern.compile("java/util/(Comparator|function/.*)");

    private Anchors() {}

    /**
     * Returns the anchor of the value that is at that operand stack position after the instruction at {@code index}.
     * The text is empty if no later instruction consumes the value.
     */
    static String of(Flow flow, int index, int position) {
        int at = flow.consumer(index, position);
        if (at < 0) {
            return "";
        }
        AbstractInsnNode consumer = flow.code[at];
        if (consumer instanceof FieldInsnNode field) {
            return "field " + field.name;
        }
        if (consumer instanceof VarInsnNode store) {
            return "local " + flow.localName(store);
        }
        if (!(consumer instanceof MethodInsnNode call)) {
            return String.valueOf(consumer.getOpcode());
        }
        int first = flow.height(at) - flow.taken(at);
        StringBuilder anchor = new StringBuilder(call.name).append('#').append(flow.height(at) - position);
        for (int i = first; i < flow.height(at); i++) {
            AbstractInsnNode source = flow.source(at, i);
            if (source instanceof LdcInsnNode constant && constant.cst instanceof String text) {
                anchor.append(" \"").append(text);
            } else if (source instanceof FieldInsnNode field
                    && (i == first || field.desc.equals("L" + field.owner + ";"))) {
                anchor.append(' ').append(field.name);
            }
        }
        if (call.name.equals("<init>")) {
            return anchor + " in " + of(flow, at, first - 1);
        }
        boolean wraps = WRAPPERS.matcher(
                        org.objectweb.asm.Type.getReturnType(call.desc).getInternalName())
                .matches();
        return wraps ? anchor + " in " + of(flow, at, first) : anchor.toString();
    }

    /**
     * The constant argument just before the value at that stack position, such as the key in
     * {@code map.put("jump", lambda)}. Empty if there is none.
     */
    static String keyOf(Flow flow, int index, int position) {
        int at = flow.consumer(index, position);
        if (at < 0 || !(flow.code[at] instanceof MethodInsnNode call) || position <= flow.height(at) - flow.taken(at)) {
            return "";
        }
        AbstractInsnNode source = flow.source(at, position - 1);
        if (source instanceof MethodInsnNode boxing && boxing.name.equals("valueOf")) {
            source = boxing.getPrevious();
        }
        boolean constant =
                source != null && (source.getOpcode() <= Opcodes.LDC || source.getOpcode() == Opcodes.GETSTATIC);
        return source != null && constant ? call.name + " " + Fingerprint.exact(List.of(source), "") : "";
    }

    /**
     * Returns a name for a value that a lambda captures, given the instruction that produced the value. It is usually a
     * local variable's name. A method reference may also capture a field or a call's result, as {@code this.door::open}
     * and {@code door()::open} do, and the name is then built from that of the field or method.
     */
    static String nameOfValue(Flow flow, @Nullable AbstractInsnNode source) {
        if (source instanceof VarInsnNode load) {
            return Objects.requireNonNullElse(flow.localName(load), "(variable " + load.var + ")");
        }
        if (source instanceof FieldInsnNode field) {
            if (field.name.startsWith("val$")) {
                return field.name.substring(4);
            }
            boolean own = field.getPrevious() instanceof VarInsnNode load && Site.THIS.equals(flow.localName(load));
            return (own && field.getOpcode() == Opcodes.GETFIELD ? Site.OWN_FIELD : ".") + field.name;
        }
        return source instanceof MethodInsnNode call ? call.name + "()" : "(value)";
    }
}
