package dev.molt.internal.reload.rewrite;

import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.reload.bytecode.ClassFiles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites a use of a member that the JVM would forbid, such as a companion's use of a private field, to go through a
 * method handle with another class's access rights. The JIT makes that as fast as a plain use.
 */
public final class MemberAccess {
    private static final Handle LINK = RuntimeCalls.bootstrap("linkMember", int.class, String.class, String.class);

    private MemberAccess() {}

    /**
     * Links the method's uses of members through method handles. For each member, {@code rights} names the class whose
     * access rights are needed, or returns null to leave that use unchanged.
     */
    public static void linkAs(MethodNode method, Function<Handle, @Nullable String> rights) {
        Deque<AbstractInsnNode> allocations = new ArrayDeque<>();
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction.getOpcode() == Opcodes.NEW) {
                allocations.push(instruction);
            }
            Handle member = memberUsedBy(instruction);
            boolean constructs = member != null && member.getTag() == Opcodes.H_NEWINVOKESPECIAL;
            // Find the "new" instruction that belongs to a constructor call. A super(...) or this(...) call has none,
            // and is left unchanged.
            AbstractInsnNode allocation = constructs ? allocations.poll() : null;
            String holder = member == null || constructs && allocation == null ? null : rights.apply(member);
            if (member != null && holder != null) {
                if (allocation != null) {
                    method.instructions.insert(instruction, dropBlank(allocation));
                }
                method.instructions.set(
                        instruction,
                        new InvokeDynamicInsnNode(
                                constructs ? "new" : member.getName(),
                                callDescriptor(member),
                                LINK,
                                member.getTag(),
                                member.getOwner(),
                                holder));
            }
        }
    }

    /**
     * Links the uses of the members in {@code declarers}, which maps each one's {@link #key} to its declaring class.
     * Each use gets that class's access rights.
     */
    public static void linkToDeclarers(MethodNode method, Map<String, String> declarers) {
        NullChecks.add(
                method, member -> member.getTag() != Opcodes.H_INVOKESPECIAL && declarers.containsKey(key(member)));
        Set<String> linked = new HashSet<>();
        for (AbstractInsnNode instruction : method.instructions) {
            Handle member = memberUsedBy(instruction);
            String declarer = member == null ? null : declarers.get(key(member));
            if (member != null && declarer != null && member.getTag() != Opcodes.H_INVOKESPECIAL) {
                // Make the instruction name the class that declares the member, whose access rights the use will get.
                // As compiled, it may name a subclass that the declaring class cannot access.
                if (instruction instanceof FieldInsnNode field) {
                    field.owner = declarer;
                } else {
                    ((MethodInsnNode) instruction).owner = declarer;
                }
                linked.add(key(declarer, member.getName() + member.getDesc()));
            }
        }
        if (!linked.isEmpty()) {
            linkAs(
                    method,
                    member -> member.getTag() != Opcodes.H_INVOKESPECIAL && linked.contains(key(member))
                            ? member.getOwner()
                            : null);
        }
    }

    /** The key of a member in maps, such as {@code game/Door.open()V}. {@code member} is a name and a descriptor. */
    public static String key(String owner, String member) {
        return owner + "." + member;
    }

    public static String key(Handle member) {
        return key(member.getOwner(), member.getName() + member.getDesc());
    }

    /** Whether rewriting turns calls of that member, given by name and descriptor, into method handles. */
    public static boolean isCalledByHandle(String member) {
        int descriptor = member.indexOf('(');
        return descriptor > 0
                && CallbackRewriter.isCombinator(member.substring(0, descriptor), member.substring(descriptor));
    }

    /**
     * Generates a static method that calls the target, to replace it in the method reference {@code user}. The name is
     * a hash of the target, so the same target always gets the same bridge.
     */
    public static MethodNode bridge(Handle target, InvokeDynamicInsnNode user) {
        Type[] parameters = Type.getArgumentTypes(callDescriptor(target));
        if (hasReceiver(target) && ClassFiles.lambdaTarget(user) != null && Type.getArgumentCount(user.desc) > 0) {
            // LambdaMetafactory accepts a supertype for a captured receiver, but a static method's parameter must have
            // exactly the captured type.
            parameters[0] = Type.getArgumentTypes(user.desc)[0];
        }
        MethodNode bridge = new MethodNode(
                Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
                "molt$bridge$" + Hashes.of(target.toString()),
                Type.getMethodDescriptor(Type.getReturnType(callDescriptor(target)), parameters),
                null,
                null);
        GeneratorAdapter code = new GeneratorAdapter(bridge, bridge.access, bridge.name, bridge.desc);
        if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            code.newInstance(Type.getObjectType(target.getOwner()));
            code.dup();
        }
        code.loadArgs();
        callOf(target).accept(code);
        code.returnValue();
        return bridge;
    }

    /** Returns the instruction that calls the method or constructor which the handle stands for. */
    static MethodInsnNode callOf(Handle target) {
        int opcode = switch (target.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            default -> Opcodes.INVOKESPECIAL;
        };
        return new MethodInsnNode(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    }

    /**
     * Code that drops the unused object of a {@code new} instruction, as the linked constructor allocates its own. The
     * instruction itself stays, because stack map frames may refer to it.
     */
    private static InsnList dropBlank(AbstractInsnNode allocation) {
        InsnList code = new InsnList();
        boolean resultIsUsed = allocation.getNext().getOpcode() == Opcodes.DUP;
        for (int opcode : resultIsUsed ? List.of(Opcodes.DUP_X2, Opcodes.POP, Opcodes.POP2) : List.of(Opcodes.POP2)) {
            code.add(new InsnNode(opcode));
        }
        return code;
    }

    static @Nullable Handle memberUsedBy(AbstractInsnNode instruction) {
        int kind = switch (instruction.getOpcode()) {
            case Opcodes.GETFIELD -> Opcodes.H_GETFIELD;
            case Opcodes.GETSTATIC -> Opcodes.H_GETSTATIC;
            case Opcodes.PUTFIELD -> Opcodes.H_PUTFIELD;
            case Opcodes.PUTSTATIC -> Opcodes.H_PUTSTATIC;
            case Opcodes.INVOKEVIRTUAL -> Opcodes.H_INVOKEVIRTUAL;
            case Opcodes.INVOKESTATIC -> Opcodes.H_INVOKESTATIC;
            case Opcodes.INVOKEINTERFACE -> Opcodes.H_INVOKEINTERFACE;
            default -> Opcodes.H_INVOKESPECIAL;
        };
        if (instruction instanceof MethodInsnNode call) {
            return new Handle(
                    call.name.equals("<init>") ? Opcodes.H_NEWINVOKESPECIAL : kind,
                    call.owner,
                    call.name,
                    call.desc,
                    call.itf);
        }
        return instruction instanceof FieldInsnNode field
                ? new Handle(kind, field.owner, field.name, field.desc, false)
                : null;
    }

    private static boolean hasReceiver(Handle method) {
        return method.getTag() != Opcodes.H_INVOKESTATIC && method.getTag() != Opcodes.H_NEWINVOKESPECIAL;
    }

    /** The descriptor of a static call that has the same effect on the stack as this use of the member. */
    private static String callDescriptor(Handle member) {
        String owner = "L" + member.getOwner() + ";";
        String descriptor = member.getDesc();
        return switch (member.getTag()) {
            case Opcodes.H_GETFIELD -> "(" + owner + ")" + descriptor;
            case Opcodes.H_GETSTATIC -> "()" + descriptor;
            case Opcodes.H_PUTFIELD -> "(" + owner + descriptor + ")V";
            case Opcodes.H_PUTSTATIC -> "(" + descriptor + ")V";
            case Opcodes.H_INVOKESTATIC -> descriptor;
            case Opcodes.H_NEWINVOKESPECIAL -> descriptor.substring(0, descriptor.length() - 1) + owner;
            default -> "(" + owner + descriptor.substring(1);
        };
    }
}
