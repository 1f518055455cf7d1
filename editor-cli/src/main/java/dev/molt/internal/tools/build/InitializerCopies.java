package dev.molt.internal.tools.build;

import dev.molt.internal.core.script.ScriptStatics;
import dev.molt.internal.reload.bytecode.ClassFiles;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Copies a class's static initializer into a method that can run again. An enum must keep its constants, because the
 * JDK caches them, so its constructors are copied too, into static methods that construct an existing constant again.
 */
final class InitializerCopies {
    private static final String CONSTRUCTOR = "molt$construct";
    private static final int HIDDEN_STATIC = Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;

    private final ClassNode type;
    private final GameClasses classes;

    private InitializerCopies(ClassNode type, GameClasses classes) {
        this.type = type;
        this.classes = classes;
    }

    /**
     * Adds the copies to {@code type}. {@code twin} is a second parse of the same class. Its instructions are moved
     * into the copies, so the caller must not use it afterwards.
     */
    static void add(ClassNode type, ClassNode twin, GameClasses classes) {
        InitializerCopies copies = new InitializerCopies(type, classes);
        if (classes.hasStatics(type.name)) {
            copies.addInitializer(ClassFiles.ensureStaticInitializer(twin));
        }
        if (classes.isEnum(type.name)) {
            twin.methods.stream().filter(method -> method.name.equals("<init>")).forEach(copies::addConstructor);
        }
    }

    /**
     * Returns the name of the class that holds the current values of the type's static fields. That is the type itself
     * or, as an interface's fields must stay final, a generated class.
     */
    static String homeOfStatics(ClassNode type) {
        return GameClasses.isInterface(type) ? type.name + "$molt$Statics" : type.name;
    }

    private void addInitializer(MethodNode original) {
        MethodNode copy = copy(original, Opcodes.ACC_PRIVATE | HIDDEN_STATIC, ScriptStatics.INITIALIZER, "()V");
        for (AbstractInsnNode instruction : copy.instructions.toArray()) {
            if (instruction instanceof FieldInsnNode store
                    && store.getOpcode() == Opcodes.PUTSTATIC
                    && store.owner.equals(type.name)
                    && staysFinal(store.name)) {
                boolean wide = Type.getType(store.desc).getSize() == 2;
                copy.instructions.set(store, new InsnNode(wide ? Opcodes.POP2 : Opcodes.POP));
            } else if (instruction instanceof TypeInsnNode made
                    && made.getOpcode() == Opcodes.NEW
                    && classes.isEnum(made.desc)) {
                reuseConstant(copy, made);
            }
        }
        InsnList clearing = new InsnList();
        type.fields.stream().filter(GameClasses::isStaticState).forEach(field -> {
            // Before the static initializer runs again, set the static fields back to zero or null. Final fields need
            // no clearing, as the initializer always assigns them.
            if ((field.access & Opcodes.ACC_FINAL) == 0) {
                clearing.add(zeroOf(field));
                clearing.add(new FieldInsnNode(Opcodes.PUTSTATIC, type.name, field.name, field.desc));
            } else if (!GameClasses.isInterface(type)) {
                field.access &= ~Opcodes.ACC_FINAL;
            }
        });
        copy.instructions.insert(clearing);
    }

    private boolean staysFinal(String name) {
        return GameClasses.isInterface(type)
                || type.fields.stream().anyMatch(field -> field.name.equals(name) && !GameClasses.isStaticState(field));
    }

    private void addConstructor(MethodNode original) {
        MethodNode copy = copy(original, HIDDEN_STATIC, CONSTRUCTOR, withReceiver(type.name, original.desc));
        replaceInFrames(copy, Opcodes.UNINITIALIZED_THIS::equals, type.name);
        InsnList clearing = new InsnList();
        for (FieldNode field : type.fields) {
            if ((field.access & Opcodes.ACC_STATIC) == 0) {
                field.access &= ~Opcodes.ACC_FINAL;
                clearing.add(new VarInsnNode(Opcodes.ALOAD, 0));
                clearing.add(zeroOf(field));
                clearing.add(new FieldInsnNode(Opcodes.PUTFIELD, type.name, field.name, field.desc));
            }
        }
        copy.instructions.insert(clearing);
    }

    /**
     * Adds a new method with the code of {@code original} to the class, and returns it. Each call of an enum's
     * constructor in that code is redirected to a static method that runs the constructor's code on the existing
     * constant.
     */
    private MethodNode copy(MethodNode original, int access, String name, String descriptor) {
        MethodNode copy = new MethodNode(access, name, descriptor, null, null);
        copy.instructions = original.instructions;
        copy.tryCatchBlocks = original.tryCatchBlocks;
        copy.maxLocals = original.maxLocals;
        for (AbstractInsnNode instruction : copy.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call && call.name.equals("<init>")) {
                if (call.owner.equals("java/lang/Enum")) {
                    // Remove the call of Enum's constructor, as the existing constant already has its name and ordinal.
                    // Pop those two arguments and the receiver instead.
                    copy.instructions.insertBefore(call, new InsnNode(Opcodes.POP2));
                    copy.instructions.set(call, new InsnNode(Opcodes.POP));
                } else if (classes.isEnum(call.owner)) {
                    copy.instructions.set(
                            call,
                            new MethodInsnNode(
                                    Opcodes.INVOKESTATIC,
                                    call.owner,
                                    CONSTRUCTOR,
                                    withReceiver(call.owner, call.desc)));
                }
            }
        }
        type.methods.add(copy);
        return copy;
    }

    /**
     * Replaces the {@code new} instruction that allocates an enum constant by a read of the existing constant. The
     * constant's name is taken from the constructor's first argument.
     */
    private void reuseConstant(MethodNode method, TypeInsnNode made) {
        AbstractInsnNode next = made;
        while (!(next instanceof LdcInsnNode name && name.cst instanceof String)) {
            next = next.getNext();
        }
        // Stack map frames refer to an uninitialized object by the label before its "new" instruction. That instruction
        // is being replaced, so the frames must name the object's class instead.
        Set<Object> labels = new HashSet<>();
        for (AbstractInsnNode each = made.getPrevious();
                each != null && each.getOpcode() < 0;
                each = each.getPrevious()) {
            labels.add(each);
        }
        replaceInFrames(method, labels::contains, made.desc);
        if (!made.desc.equals(type.name)) {
            method.instructions.insert(made, new TypeInsnNode(Opcodes.CHECKCAST, made.desc));
        }
        method.instructions.set(
                made,
                new FieldInsnNode(
                        Opcodes.GETSTATIC, type.name, (String) ((LdcInsnNode) next).cst, "L" + type.name + ";"));
    }

    private static void replaceInFrames(MethodNode method, Predicate<Object> unconstructed, String className) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof FrameNode frame) {
                frame.local.replaceAll(each -> unconstructed.test(each) ? className : each);
                frame.stack.replaceAll(each -> unconstructed.test(each) ? className : each);
            }
        }
    }

    private static String withReceiver(String className, String descriptor) {
        return "(L" + className + ";" + descriptor.substring(1);
    }

    private static InsnNode zeroOf(FieldNode field) {
        return new InsnNode(
                switch (Type.getType(field.desc).getSort()) {
                    case Type.OBJECT, Type.ARRAY -> Opcodes.ACONST_NULL;
                    case Type.LONG -> Opcodes.LCONST_0;
                    case Type.FLOAT -> Opcodes.FCONST_0;
                    case Type.DOUBLE -> Opcodes.DCONST_0;
                    default -> Opcodes.ICONST_0;
                });
    }
}
