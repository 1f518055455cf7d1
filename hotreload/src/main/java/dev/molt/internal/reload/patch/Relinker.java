package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.Companions;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.Slice;
import dev.molt.internal.reload.rewrite.MemberAccess;
import dev.molt.internal.reload.rewrite.NullChecks;
import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.shape.ClassTable;
import dev.molt.internal.reload.shape.FieldHome;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites the field accesses and calls in one class, so that they reach members which patches have added or moved. */
final class Relinker {
    /**
     * The JDK methods that check their caller's access. A companion lacks its class's private access, so it must not
     * call them.
     */
    private static final Pattern CALLER_SENSITIVE = Pattern.compile(
            "java/lang/invoke/MethodHandles\\.lookup|java/lang/reflect/(Field\\.[gs]et(Boolean|Byte|Char|Short|Int|Long|Float|Double)?|Method\\.invoke|Constructor\\.newInstance)"
                    + "|java/util/concurrent/atomic/\\w+\\.newUpdater");

    private final Shapes shapes;
    private final ClassNode type;
    private final ClassTable table;
    private final Consumer<MethodNode> addMethod;
    private final Set<String> packageUses;

    /** {@code addMethod} adds a generated method to the class, unless the class already has it. */
    Relinker(Shapes shapes, ClassNode type, Consumer<MethodNode> addMethod) {
        this.shapes = shapes;
        this.type = type;
        this.addMethod = addMethod;
        table = requireNonNull(shapes.tableOf(type.name));
        packageUses = shapes.program().packageUses(shapes.pathOf(type.name)).keySet();
    }

    void relink(MethodNode method) throws NeedsSwap {
        boolean moved = table.companionOf(method.name + method.desc, method.access) != null;
        NullChecks.add(method, member -> !isLeftAlone(member, moved));
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof InvokeDynamicInsnNode dynamic) {
                relink(dynamic, moved);
            } else if (instruction instanceof FieldInsnNode field
                    && MemberLink.of(shapes, field.owner, field.name + field.desc, false)
                            instanceof MemberLink.ToField link) {
                LinkedCode.useField(method, field, link);
            } else if (instruction instanceof FieldInsnNode store
                    && store.getOpcode() == Opcodes.PUTFIELD
                    && method.name.startsWith(Slice.METHOD_PREFIX)
                    && store.owner.equals(type.name)) {
                // This statement was copied out of set-up code, and may assign a final field. The JVM allows that only
                // in a constructor, so write the field through a method handle.
                LinkedCode.useField(
                        method,
                        store,
                        new MemberLink.ToField(
                                requireNonNull(shapes.source.declarer(store.owner, store.name + store.desc)),
                                0,
                                FieldHome.UNMOVED));
            } else if (instruction instanceof MethodInsnNode call) {
                if (moved
                        && CALLER_SENSITIVE
                                .matcher(call.owner + "." + call.name)
                                .matches()) {
                    throw new NeedsSwap(shapes.pathOf(type.name), "a new method or lambda uses reflection");
                }
                LinkedCode.call(
                        method,
                        call,
                        MemberLink.of(
                                shapes, call.owner, call.name + call.desc, call.getOpcode() == Opcodes.INVOKESPECIAL));
            }
        }
        MemberAccess.linkAs(method, member -> rightsFor(member, moved));
    }

    private void relink(InvokeDynamicInsnNode dynamic, boolean moved) throws NeedsSwap {
        if (ClassFiles.lambdaTarget(dynamic) != null) {
            requireLoadedMethod(Type.getReturnType(dynamic.desc).getInternalName(), dynamic.name + dynamic.bsmArgs[0]);
        }
        // Copy the arguments before changing them, as ASM shares one array among instructions with equal arguments.
        dynamic.bsmArgs = dynamic.bsmArgs.clone();
        for (int i = 0; i < dynamic.bsmArgs.length; i++) {
            if (dynamic.bsmArgs[i] instanceof Handle target && target.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
                dynamic.bsmArgs[i] = linked(target, dynamic, moved);
            }
        }
    }

    /**
     * Returns the handle that a lambda or method reference must use in place of {@code target}. A method reference that
     * needs relinking gets a generated bridge method as its target. A later patch can redefine that bridge, so a
     * reference that the game holds still works if the method moves again.
     */
    private Handle linked(Handle target, InvokeDynamicInsnNode user, boolean moved) {
        if (linkOf(target) instanceof MemberLink.InCompanion where
                && (ClassFiles.isLambdaBody(target.getName())
                        || target.getName().startsWith("molt$"))) {
            return LinkedCode.handle(where);
        } else if (isLeftAlone(target, moved)) {
            return target;
        }
        MethodNode bridge = MemberAccess.bridge(target, user);
        addMethod.accept(bridge);
        String companion = table.companionOf(bridge.name + bridge.desc, bridge.access);
        return new Handle(
                Opcodes.H_INVOKESTATIC,
                companion == null ? type.name : companion,
                bridge.name,
                bridge.desc,
                companion == null && shapes.isInterface(type.name));
    }

    private MemberLink linkOf(Handle use) {
        return MemberLink.of(
                shapes, use.getOwner(), use.getName() + use.getDesc(), use.getTag() == Opcodes.H_INVOKESPECIAL);
    }

    private boolean isLeftAlone(Handle use, boolean moved) {
        return linkOf(use).equals(MemberLink.AS_COMPILED) && rightsFor(use, moved) == null;
    }

    /**
     * Requires a swap if a lambda implements an interface method that a patch has added. The JDK generates the lambda's
     * class against the loaded interface, which lacks that method.
     */
    private void requireLoadedMethod(String functional, String member) throws NeedsSwap {
        if (MemberLink.of(shapes, functional, member, false) instanceof MemberLink.Dispatched missing) {
            throw new NeedsSwap(shapes.pathOf(missing.declarer()), "the method of a lambda's interface was changed");
        }
    }

    /**
     * If the JVM would deny this code access to the member, returns the class whose access rights are needed. Otherwise
     * returns null.
     */
    private @Nullable String rightsFor(Handle use, boolean moved) {
        String member = use.getName() + use.getDesc();
        if (use.getOwner().startsWith("[")
                || Companions.isCompanion(use.getOwner())
                || !moved && !shapes.isScript(use.getOwner())) {
            return null;
        }
        String declarer =
                use.getName().equals("<init>") ? use.getOwner() : shapes.loaded.declarer(use.getOwner(), member);
        int access = declarer == null ? 0 : Objects.requireNonNullElse(shapes.loaded.access(declarer, member), 0);
        if (declarer != null && Access.isPrivate(access)) {
            ClassTable other = shapes.tableOf(declarer);
            boolean apart = table.isOutsideNest() || other != null && other.isOutsideNest();
            return moved || apart && !declarer.equals(type.name) ? declarer : null;
        }
        // Code that has moved to a companion class needs its original class's access rights for a super call or an
        // inherited protected member. Package access is not handled here, because ClassFitter links such uses when the
        // class is defined.
        boolean needsSubclass = use.getTag() == Opcodes.H_INVOKESPECIAL
                || (access & Opcodes.ACC_PROTECTED) != 0
                        && !packageUses.contains(MemberAccess.key(use))
                        && shapes.source.supertypes(type.name).contains(declarer);
        return moved && needsSubclass ? type.name : null;
    }
}
