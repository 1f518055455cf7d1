package dev.molt.internal.reload.plan;

import dev.molt.internal.reload.bytecode.Annotations;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * What one compiled class declares, and which other classes and members it refers to.
 *
 * @param members the access flags of each field and method, by name and descriptor
 * @param mentioned every class that it names, anywhere
 * @param uses every field and method that its code uses
 */
public record ClassLinks(
        String name,
        int access,
        String superName,
        List<String> interfaces,
        List<String> permitted,
        List<String> formerNames,
        boolean isLocal,
        Map<String, Integer> members,
        Set<String> mentioned,
        List<Use> uses) {
    /**
     * One use of a field or method.
     *
     * @param viaSuper true for a {@code super} call, which may reach a protected member in any package
     * @param viaHandle true for a method reference
     */
    public record Use(String owner, String member, boolean viaSuper, boolean viaHandle) {}

    static ClassLinks read(byte[] bytes) {
        Set<String> mentioned = new HashSet<>();
        ClassNode type = new ClassNode();
        new ClassReader(bytes)
                .accept(
                        new ClassRemapper(type, new Remapper(Opcodes.ASM9) {
                            @Override
                            public String map(String internalName) {
                                mentioned.add(internalName);
                                return internalName;
                            }
                        }),
                        0);
        Map<String, Integer> members = new HashMap<>();
        Set<Use> uses = new HashSet<>();
        Set<String> texts = new HashSet<>();
        type.fields.forEach(field -> members.put(field.name + field.desc, field.access));
        for (MethodNode method : type.methods) {
            members.put(method.name + method.desc, method.access);
            readCode(method, uses, texts);
        }
        // If the class loads classes by name, treat each of its string constants as a class that it may use.
        if (uses.stream().anyMatch(use -> use.member.startsWith("forName(") || use.member.startsWith("loadClass("))) {
            texts.forEach(text -> mentioned.add(text.replace('.', '/')));
        }
        return new ClassLinks(
                type.name,
                type.access,
                type.superName,
                type.interfaces,
                Objects.requireNonNullElse(type.permittedSubclasses, List.of()),
                Annotations.formerNames(type.visibleAnnotations),
                type.outerClass != null,
                members,
                mentioned,
                List.copyOf(uses));
    }

    public List<String> supertypes() {
        return Stream.concat(Stream.of(superName), interfaces.stream()).toList();
    }

    private static void readCode(MethodNode method, Set<Use> uses, Set<String> texts) {
        int unconstructed = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof FieldInsnNode field) {
                uses.add(new Use(field.owner, field.name + field.desc, false, false));
            } else if (instruction instanceof MethodInsnNode call) {
                boolean constructs = call.name.equals("<init>") && unconstructed > 0;
                unconstructed -= constructs ? 1 : 0;
                boolean viaSuper = call.getOpcode() == Opcodes.INVOKESPECIAL && !constructs;
                uses.add(new Use(call.owner, call.name + call.desc, viaSuper, false));
            } else if (instruction.getOpcode() == Opcodes.NEW) {
                unconstructed++;
            } else if (instruction instanceof LdcInsnNode constant && constant.cst instanceof String text) {
                texts.add(text);
            } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
                for (Object argument : dynamic.bsmArgs) {
                    if (argument instanceof Handle handle) {
                        uses.add(new Use(handle.getOwner(), handle.getName() + handle.getDesc(), false, true));
                    }
                }
            }
        }
    }
}
