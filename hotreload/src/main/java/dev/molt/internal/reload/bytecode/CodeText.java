package dev.molt.internal.reload.bytecode;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Writes code as text, so that equal text means equal behaviour. Line numbers and the numbers in lambdas' names are
 * left out, as they shift when something is inserted above.
 */
public final class CodeText {
    private final Map<LabelNode, Integer> positions = new HashMap<>();
    private final StringBuilder text = new StringBuilder();

    private CodeText() {}

    public static String of(MethodNode method) {
        return of(method.instructions, method.tryCatchBlocks);
    }

    public static String of(Iterable<AbstractInsnNode> code, List<TryCatchBlockNode> handlers) {
        CodeText result = new CodeText();
        int position = 0;
        for (AbstractInsnNode instruction : code) {
            if (instruction instanceof LabelNode label) {
                result.positions.put(label, position);
            }
            position += instruction.getOpcode() < 0 ? 0 : 1;
        }
        code.forEach(result::append);
        for (TryCatchBlockNode handler : handlers) {
            result.text.append(handler.type);
            result.appendLabels(List.of(handler.start, handler.end, handler.handler));
        }
        return result.text.toString();
    }

    private void append(AbstractInsnNode instruction) {
        if (instruction.getOpcode() >= 0) {
            text.append(instruction.getOpcode()).append(' ').append(operands(instruction));
            appendLabels(InitializerFinder.targetsOf(instruction));
            text.append('\n');
        }
    }

    private void appendLabels(List<LabelNode> labels) {
        labels.forEach(label -> text.append('>').append(positions.get(label)));
    }

    private static Object operands(AbstractInsnNode instruction) {
        if (instruction instanceof VarInsnNode variable) {
            return variable.var;
        } else if (instruction instanceof FieldInsnNode field) {
            return field.owner + "." + field.name + field.desc;
        } else if (instruction instanceof MethodInsnNode call) {
            return call.owner + "." + call.name + call.desc;
        } else if (instruction instanceof LdcInsnNode constant) {
            return constant.cst.getClass().getSimpleName() + constant.cst;
        } else if (instruction instanceof IntInsnNode number) {
            return number.operand;
        } else if (instruction instanceof TypeInsnNode type) {
            return type.desc;
        } else if (instruction instanceof IincInsnNode step) {
            return step.var + " " + step.incr;
        } else if (instruction instanceof TableSwitchInsnNode table) {
            return table.min;
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            return lookup.keys;
        } else if (instruction instanceof MultiANewArrayInsnNode array) {
            return array.desc + array.dims;
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            Handle target = ClassFiles.lambdaTarget(dynamic);
            boolean hasBody = target != null && ClassFiles.isLambdaBody(target.getName());
            return dynamic.name + dynamic.desc + (hasBody ? "" : Arrays.toString(dynamic.bsmArgs));
        }
        return "";
    }
}
