package dev.molt.internal.reload.patch;

import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.shape.ClassTable;
import dev.molt.internal.reload.shape.NewArguments;
import dev.molt.internal.reload.shape.Spares;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Moves code for which a loaded class has no member: a method's into a companion class, and a constructor's into the
 * spare constructor. ASM must have read the code with {@code EXPAND_FRAMES}.
 */
final class MovedCode {
    private static final String ARGUMENTS = Type.getInternalName(NewArguments.class);

    private MovedCode() {}

    /**
     * Turns the method into a static one whose first parameter is the former {@code this}. Its local variables keep
     * their indexes, so its code and stack map frames stay valid.
     */
    static MethodNode asStatic(ClassTable table, MethodNode method) {
        String member = table.staticForm(method.name + method.desc, method.access);
        MethodNode moved = new MethodNode(
                Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
                method.name,
                member.substring(method.name.length()),
                null,
                null);
        moved.instructions = method.instructions;
        moved.tryCatchBlocks = method.tryCatchBlocks;
        moved.localVariables = method.localVariables;
        if ((method.access & Opcodes.ACC_SYNCHRONIZED) != 0) {
            synchronize(moved, table.name(), Access.isStatic(method.access));
        }
        if (!Access.isStatic(method.access)) {
            moved.instructions.insert(LinkedCode.receiverCheck(table.name(), method.name));
        }
        return moved;
    }

    /**
     * Builds the spare constructor: a switch on the id in its argument, with a case for each given constructor. A case
     * calls the constructor if the loaded class has it, and otherwise contains its code.
     */
    static MethodNode spareConstructor(ClassTable table, List<MethodNode> constructors) {
        MethodNode spare =
                new MethodNode(Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, "<init>", Spares.CONSTRUCTOR, null, null);
        GeneratorAdapter code = new GeneratorAdapter(spare, spare.access, spare.name, spare.desc);
        List<MethodNode> cases = constructors.stream()
                .sorted(Comparator.comparingInt(each -> NewArguments.idOf(each.desc)))
                .toList();
        LabelNode unknown = new LabelNode();
        LookupSwitchInsnNode choice = new LookupSwitchInsnNode(
                unknown,
                cases.stream().mapToInt(each -> NewArguments.idOf(each.desc)).toArray(),
                cases.stream().map(each -> new LabelNode()).toArray(LabelNode[]::new));
        spare.visitVarInsn(Opcodes.ALOAD, 1);
        spare.visitMethodInsn(Opcodes.INVOKEVIRTUAL, ARGUMENTS, "constructor", "()I", false);
        spare.instructions.add(choice);
        for (int i = 0; i < cases.size(); i++) {
            MethodNode constructor = cases.get(i);
            beginCase(spare, choice.labels.get(i));
            unpack(spare, code, Type.getArgumentTypes(constructor.desc));
            if (table.loaded().containsKey(constructor.name + constructor.desc)) {
                spare.instructions.add(LinkedCode.forwarding(
                                0, table.name(), constructor.name + constructor.desc, MemberLink.AS_COMPILED)
                        .instructions);
            } else {
                spare.instructions.add(constructor.instructions);
                spare.tryCatchBlocks.addAll(constructor.tryCatchBlocks);
                spare.localVariables.addAll(Objects.requireNonNullElse(constructor.localVariables, List.of()));
            }
        }
        beginCase(spare, unknown);
        code.throwException(Type.getType(NoSuchMethodError.class), "a constructor that is gone from the code");
        return spare;
    }

    private static void beginCase(MethodNode spare, LabelNode label) {
        spare.instructions.add(label);
        spare.visitFrame(Opcodes.F_NEW, 2, new Object[] {Opcodes.UNINITIALIZED_THIS, ARGUMENTS}, 0, new Object[0]);
    }

    /** Emits code that unpacks the {@link NewArguments} into the local variables where the constructor expects them. */
    private static void unpack(MethodNode spare, GeneratorAdapter code, Type[] parameters) {
        spare.visitVarInsn(Opcodes.ALOAD, 1);
        spare.visitMethodInsn(Opcodes.INVOKEVIRTUAL, ARGUMENTS, "values", "()[Ljava/lang/Object;", false);
        int slot = 1;
        for (int i = 0; i < parameters.length; i++) {
            code.dup();
            code.push(i);
            spare.visitInsn(Opcodes.AALOAD);
            code.unbox(parameters[i]);
            spare.visitVarInsn(parameters[i].getOpcode(Opcodes.ISTORE), slot);
            slot += parameters[i].getSize();
        }
        code.pop();
    }

    /**
     * Replaces {@code synchronized} by explicit locking. On a companion's static method, the modifier would lock the
     * companion class instead of the original object or class.
     */
    private static void synchronize(MethodNode moved, String className, boolean isStatic) {
        IntFunction<InsnList> monitor = opcode -> {
            InsnList code = new InsnList();
            code.add(isStatic ? new LdcInsnNode(Type.getObjectType(className)) : new VarInsnNode(Opcodes.ALOAD, 0));
            code.add(new InsnNode(opcode));
            return code;
        };
        for (AbstractInsnNode instruction : moved.instructions.toArray()) {
            if (instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN) {
                moved.instructions.insertBefore(instruction, monitor.apply(Opcodes.MONITOREXIT));
            }
        }
        LabelNode start = new LabelNode();
        LabelNode handler = new LabelNode();
        moved.instructions.insert(start);
        moved.instructions.insert(monitor.apply(Opcodes.MONITORENTER));
        moved.instructions.add(handler);
        moved.visitFrame(
                Opcodes.F_NEW, isStatic ? 0 : 1, new Object[] {className}, 1, new Object[] {"java/lang/Throwable"});
        moved.instructions.add(monitor.apply(Opcodes.MONITOREXIT));
        moved.visitInsn(Opcodes.ATHROW);
        moved.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    }
}
