package dev.molt.internal.reload.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the callback sites of one file, including those nested inside lambdas and local classes. */
public final class SiteFinder {
    /**
     * A lambda or method reference that was found, with the class, method and instruction that create it.
     *
     * @param hasThis whether {@code this} may be used at the instruction, which it may not in a static method or before
     *     {@code super(...)}
     * @param passedTo the call that consumes the lambda, or null if there is none
     */
    public record Lambda(
            Site site,
            ClassNode host,
            MethodNode method,
            InvokeDynamicInsnNode instruction,
            boolean hasThis,
            @Nullable MethodInsnNode passedTo) {}

    private final String fileName;
    private final Map<String, ClassNode> classes;
    private final List<Site> all = new ArrayList<>();
    private final List<Lambda> lambdas = new ArrayList<>();
    private final Set<String> methods = new HashSet<>();
    private final Set<Object> entered = Collections.newSetFromMap(new IdentityHashMap<>());

    /**
     * Finds the sites. It also adds the captured variables to each lambda's variable table, where JDT leaves them out.
     */
    public SiteFinder(String fileName, Map<String, ClassNode> classes) {
        this.fileName = fileName;
        this.classes = classes;
        for (ClassNode type : classes.values()) {
            if (type.outerClass == null) {
                enterClass(type, Fingerprint.typeName(type.name, type.name));
            }
        }
        for (ClassNode type : classes.values()) {
            if (!entered.contains(type)) {
                noteClass(type, type.outerClass, String.valueOf(type.outerMethod), "", "", Set.of(), 1);
            }
        }
    }

    public List<Site> all() {
        return all;
    }

    public List<Lambda> lambdas() {
        return lambdas;
    }

    static boolean isLambda(AbstractInsnNode instruction) {
        return ClassFiles.lambdaTarget(instruction) != null;
    }

    private void enterClass(ClassNode type, String path) {
        entered.add(type);
        for (MethodNode method : type.methods) {
            if (!method.name.startsWith("lambda$") && !method.name.equals("$deserializeLambda$")) {
                // All constructors share one name here, because the compiler copies a field's initializer, and so its
                // lambdas, into each of them.
                String member = path + "." + method.name
                        + (method.name.equals("<init>") ? "" : "/" + Type.getArgumentCount(method.desc));
                methods.add(member);
                enterMethod(type, method, member);
            }
        }
    }

    private void enterMethod(ClassNode type, MethodNode method, String member) {
        boolean hasSites = Arrays.stream(method.instructions.toArray())
                .anyMatch(each -> isLambda(each) || localClassMadeBy(each) != null);
        if (!entered.add(method) || !hasSites) {
            return;
        }
        Flow flow = new Flow(type, method);
        Set<String> locals = new HashSet<>();
        Objects.requireNonNullElse(method.localVariables, List.<LocalVariableNode>of())
                .forEach(local -> locals.add(local.name));
        for (int i = 0; i < flow.code.length; i++) {
            ClassNode local = localClassMadeBy(flow.code[i]);
            if (flow.height(i) < 0) {
                continue;
            }
            if (isLambda(flow.code[i])) {
                noteLambda(type, method, flow, i, member, locals);
            } else if (local != null && !entered.contains(local)) {
                int position = flow.height(i) - flow.taken(i) - 1;
                noteClass(
                        local,
                        type.name,
                        member,
                        Anchors.of(flow, i, position),
                        Anchors.keyOf(flow, i, position),
                        locals,
                        flow.line(i));
            }
        }
    }

    private void noteLambda(
            ClassNode type, MethodNode method, Flow flow, int index, String member, Set<String> locals) {
        InvokeDynamicInsnNode instruction = (InvokeDynamicInsnNode) flow.code[index];
        int position = flow.height(index) - flow.taken(index);
        List<String> captures = new ArrayList<>();
        for (int i = position; i < flow.height(index); i++) {
            captures.add(Anchors.nameOfValue(flow, flow.source(index, i)));
        }
        Handle target = (Handle) instruction.bsmArgs[1];
        MethodNode body = type.methods.stream()
                .filter(each -> target.getOwner().equals(type.name)
                        && each.name.startsWith("lambda$")
                        && each.name.equals(target.getName()))
                .findFirst()
                .orElse(null);
        String called = Fingerprint.typeName(target.getOwner(), type.name) + "." + target.getName();
        Site site = new Site(
                false,
                type.name,
                Site.FACTORY_PREFIX + lambdas.size(),
                member,
                interfacesOf(instruction),
                Anchors.of(flow, index, position),
                Anchors.keyOf(flow, index, position),
                (body == null ? called : Fingerprint.exact(body.instructions, type.name)) + captures,
                body == null
                        ? called
                        : Fingerprint.outline(body.instructions, type.name).toString(),
                captures,
                locals,
                methods,
                fileName + ":" + flow.line(index));
        all.add(site);
        int consumer = flow.consumer(index, position);
        MethodInsnNode passedTo = consumer >= 0 && flow.code[consumer] instanceof MethodInsnNode call ? call : null;
        boolean hasThis = (method.access & Opcodes.ACC_STATIC) == 0 && index > flow.superCall();
        lambdas.add(new Lambda(site, type, method, instruction, hasThis, passedTo));
        if (body != null && !entered.contains(body)) {
            nameCaptures(body, captures, Type.getArgumentTypes(instruction.desc));
            enterMethod(type, body, member + ">" + site.anchor());
        }
    }

    private void noteClass(
            ClassNode type, String host, String member, String anchor, String key, Set<String> locals, int line) {
        String ownName = type.innerClasses.stream()
                .filter(inner -> inner.name.equals(type.name) && inner.innerName != null)
                .map(inner -> "class " + inner.innerName)
                .findFirst()
                .orElse(null);
        List<AbstractInsnNode> code = type.methods.stream()
                .filter(method -> !method.name.startsWith("lambda$"))
                .flatMap(method -> Arrays.stream(method.instructions.toArray()))
                .toList();
        List<String> captures = type.fields.stream()
                .map(field -> field.name)
                .filter(name -> name.startsWith("val$"))
                .map(name -> name.substring(4))
                .toList();
        List<String> types = ownName != null
                ? List.of(ownName)
                : type.interfaces.isEmpty() ? List.of(type.superName) : type.interfaces;
        Site site = new Site(
                true,
                host,
                type.name,
                member,
                types,
                ownName == null ? anchor : ownName,
                ownName == null ? key : "",
                Fingerprint.exact(code, type.name),
                Fingerprint.outline(code, type.name).toString(),
                captures,
                locals,
                methods,
                fileName + ":" + line);
        all.add(site);
        enterClass(type, member + ">" + site.anchor());
    }

    private @Nullable ClassNode localClassMadeBy(AbstractInsnNode instruction) {
        ClassNode made = instruction instanceof MethodInsnNode call && call.name.equals("<init>")
                ? classes.get(call.owner)
                : null;
        return made != null && made.outerClass != null ? made : null;
    }

    /** The functional interface, then the marker interfaces of an intersection type. */
    private static List<String> interfacesOf(InvokeDynamicInsnNode instruction) {
        List<String> names =
                new ArrayList<>(List.of(Type.getReturnType(instruction.desc).getInternalName()));
        for (Object argument : instruction.bsmArgs) {
            if (argument instanceof Type marker
                    && marker.getSort() == Type.OBJECT
                    && !names.contains(marker.getInternalName())) {
                names.add(marker.getInternalName());
            }
        }
        boolean serializable = instruction.bsmArgs.length > 3
                && ((Integer) instruction.bsmArgs[3] & java.lang.invoke.LambdaMetafactory.FLAG_SERIALIZABLE) != 0;
        if (serializable && !names.contains("java/io/Serializable")) {
            names.add("java/io/Serializable");
        }
        return names;
    }

    private static void nameCaptures(MethodNode body, List<String> names, Type[] types) {
        LabelNode start = new LabelNode();
        LabelNode end = new LabelNode();
        body.instructions.insert(start);
        body.instructions.add(end);
        List<LocalVariableNode> locals = new ArrayList<>(Objects.requireNonNullElse(body.localVariables, List.of()));
        int slot = 0;
        for (int i = 0; i < types.length; i++) {
            int index = slot;
            if (names.get(i).matches("\\p{javaJavaIdentifierPart}+")
                    && locals.stream().noneMatch(local -> local.index == index)) {
                locals.add(new LocalVariableNode(names.get(i), types[i].getDescriptor(), null, start, end, slot));
            }
            slot += types[i].getSize();
        }
        body.localVariables = locals;
    }
}
