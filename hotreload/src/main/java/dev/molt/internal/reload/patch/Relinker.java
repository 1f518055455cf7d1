package dev.molt.internal.reload.patch;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.ClassShape;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.rewrite.MemberAccess;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Points the new code's references at where things are in the loaded classes: lambdas under their lasting names, and new members in
 * their companions. Code that itself stands in a companion reaches private and protected members through {@link MemberAccess}.
 */
final class Relinker {
    /** The JDK methods that check their caller's access. A companion lacks its class's private access, so it must not call them. */
    private static final Pattern CALLER_SENSITIVE = Pattern.compile(
            "java/lang/invoke/MethodHandles\\.lookup|java/lang/reflect/(Field\\.[gs]et\\w*|Method\\.invoke|Constructor\\.newInstance)"
                    + "|java/util/concurrent/atomic/\\w+\\.newUpdater");

    private final Map<String, ClassNode> types;
    private final Map<String, String> lambdaNames;
    private final ClassImages images;
    private final ScriptLoader loader;
    private final Set<String> packageUses;
    private final boolean assertions;
    private final Map<String, Set<String>> inheritedProtected = new HashMap<>();

    /** {@code types} are the rewritten classes of the new version. They are changed. */
    Relinker(
            Map<String, ClassNode> types,
            Map<String, String> lambdaNames,
            ClassImages images,
            ScriptLoader loader,
            Set<String> packageUses,
            boolean assertions) {
        this.types = types;
        this.lambdaNames = lambdaNames;
        this.images = images;
        this.loader = loader;
        this.packageUses = packageUses;
        this.assertions = assertions;
    }

    /** Puts every method of the new version into the images. */
    void run() throws NeedsSwap {
        for (ClassNode type : types.values()) {
            for (MethodNode method : type.methods) {
                method.name = loadedName(type.name, method.name);
            }
        }
        for (ClassNode type : types.values()) {
            // By index, as relinking may add a bridge.
            for (int i = 0; i < type.methods.size(); i++) {
                relink(type, type.methods.get(i));
                images.put(type, type.methods.get(i));
            }
            images.putAttributes(type);
        }
    }

    private void relink(ClassNode type, MethodNode method) throws NeedsSwap {
        boolean moved = !images.holderOf(type, method).name.equals(type.name);
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof InvokeDynamicInsnNode dynamic) {
                relink(dynamic, type, moved);
            } else if (instruction instanceof FieldInsnNode field && field.name.equals(StaticBlocks.ASSERTION_FLAG)) {
                int flag = assertions ? Opcodes.ICONST_0 : Opcodes.ICONST_1;
                method.instructions.set(
                        field, new InsnNode(field.getOpcode() == Opcodes.GETSTATIC ? flag : Opcodes.POP));
            } else if (instruction instanceof FieldInsnNode field) {
                field.owner = holderOf(field);
            } else if (instruction instanceof MethodInsnNode call) {
                if (moved
                        && CALLER_SENSITIVE
                                .matcher(call.owner + "." + call.name)
                                .matches()) {
                    throw new NeedsSwap("a new private method or lambda uses reflection");
                }
                Handle target = inCompanion(call.owner, call.name, call.desc);
                if (target != null) {
                    method.instructions.set(
                            call,
                            new MethodInsnNode(Opcodes.INVOKESTATIC, target.getOwner(), call.name, target.getDesc()));
                }
            }
        }
        if (moved) {
            // The loader links package access itself, with the rights of the member's own class.
            MemberAccess.linkAs(
                    method,
                    member -> isRestricted(member, type)
                                    && (member.getTag() == Opcodes.H_INVOKESPECIAL
                                            || !packageUses.contains(MemberAccess.key(member)))
                            ? type.name
                            : null);
        }
    }

    private void relink(InvokeDynamicInsnNode dynamic, ClassNode type, boolean moved) {
        dynamic.name = loadedName(type.name, dynamic.name);
        // ASM shares the array between instructions that have equal arguments.
        dynamic.bsmArgs = dynamic.bsmArgs.clone();
        for (int i = 0; i < dynamic.bsmArgs.length; i++) {
            if (dynamic.bsmArgs[i] instanceof Handle compiled && compiled.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
                String name = loadedName(compiled.getOwner(), compiled.getName());
                Handle target = new Handle(
                        compiled.getTag(), compiled.getOwner(), name, compiled.getDesc(), compiled.isInterface());
                target = Objects.requireNonNullElse(inCompanion(target.getOwner(), name, target.getDesc()), target);
                dynamic.bsmArgs[i] = moved && isRestricted(target, type) ? bridge(target, dynamic, type) : target;
            }
        }
    }

    /** A companion cannot hold a handle to a restricted method, so it gets one to a method of its own that makes the call. */
    private Handle bridge(Handle target, InvokeDynamicInsnNode user, ClassNode type) {
        MethodNode bridge = MemberAccess.bridge(target, user);
        if (ClassFiles.method(type, bridge.name, bridge.desc) == null) {
            type.methods.add(bridge);
        }
        return new Handle(Opcodes.H_INVOKESTATIC, images.holderOf(type, bridge).name, bridge.name, bridge.desc, false);
    }

    private String loadedName(String owner, String name) {
        return lambdaNames.getOrDefault(owner + "." + name, name);
    }

    /** Null for a method that stands where the compiler put it. */
    private @Nullable Handle inCompanion(String owner, String name, String descriptor) {
        ClassNode type = types.get(owner);
        MethodNode method = type == null ? null : ClassFiles.method(type, name, descriptor);
        if (type == null || method == null) {
            return null;
        }
        String holder = images.holderOf(type, method).name;
        return holder.equals(owner)
                ? null
                : new Handle(Opcodes.H_INVOKESTATIC, holder, name, ClassImages.staticDescriptor(owner, method), false);
    }

    private String holderOf(FieldInsnNode access) {
        ClassNode type = types.get(access.owner);
        FieldNode field = type == null ? null : ClassFiles.field(type, access.name);
        return type != null && field != null && ClassShape.isGeneratedStatic(field.access)
                ? images.holderOf(type, field).name
                : access.owner;
    }

    /** Whether {@code user} may use the member where another class of its package may not. It errs towards yes. */
    private boolean isRestricted(Handle member, ClassNode user) {
        if (member.getTag() == Opcodes.H_INVOKESPECIAL) {
            return true;
        }
        ClassNode owner = types.get(member.getOwner());
        FieldNode field =
                owner == null || member.getDesc().startsWith("(") ? null : ClassFiles.field(owner, member.getName());
        MethodNode method = owner == null ? null : ClassFiles.method(owner, member.getName(), member.getDesc());
        int access = field != null ? field.access : method != null ? method.access : 0;
        return (access & Opcodes.ACC_PRIVATE) != 0
                || !member.getOwner().startsWith("[")
                        && inheritedProtected
                                .computeIfAbsent(user.name, this::protectedNames)
                                .contains(member.getName());
    }

    private Set<String> protectedNames(String className) {
        Set<String> names = new HashSet<>();
        for (Class<?> above = loader.load(className).getSuperclass(); above != null; above = above.getSuperclass()) {
            Stream.<Member>concat(Arrays.stream(above.getDeclaredFields()), Arrays.stream(above.getDeclaredMethods()))
                    .filter(member -> Modifier.isProtected(member.getModifiers()))
                    .forEach(member -> names.add(member.getName()));
        }
        return names;
    }
}
