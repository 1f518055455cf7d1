package dev.molt.internal.history;

import dev.molt.internal.reload.CodeVersion;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.load.LoadedFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reads from the scripts' bytecode whether drawing may change the game's state. Most {@code draw} methods only read it,
 * and a jump need not call those. When in doubt the answer is yes, which only costs time.
 */
final class DrawEffects {
    private static final String DRAW = "draw(Ldev/molt/Canvas;)V";

    /** The methods of the JDK, JOML and the engine that are known to change nothing, by owner and name. */
    private static final Pattern ONLY_READS = Pattern.compile(String.join(
            "|",
            "dev/molt/(Canvas|Color)\\..*",
            "java/lang/(Math|StrictMath|String|Integer|Long|Float|Double|Boolean|Character|Enum)\\.(?!getChars|getBytes).*",
            "java/util/(List|ArrayList|Map|HashMap|EnumMap|Map\\$Entry)\\.(get|getOrDefault|getKey|getValue)",
            "java/util/[\\w$]+\\.(size|isEmpty|contains\\w*|iterator|keySet|values|entrySet)",
            "java/util/Iterator\\.(hasNext|next)",
            "org/joml/\\w+\\.(x|y|z|w|length\\w*|distance\\w*|dot|angle)",
            "dev/molt/Actor\\.(id|name|x|y|position|rotation|scale[XY]?|world[A-Z]\\w+|layer|parent|child(ren)?|get|alive)",
            "dev/molt/World\\.(find|first|all|paused|frame|time|camera|viewSize)",
            "dev/molt/Camera\\.(position|zoom)",
            "dev/molt/Input\\.(down|pressed|released|mouse\\w*|axis)",
            ".*\\.(<init>|actor|world|input|ordinal)"));

    /**
     * What one method of a script does by itself, without the methods that it calls.
     *
     * @param writes whether it assigns a field or an array's element, makes a lambda, or is native. A constructor's
     *     assignments to the fields of its own class do not count
     */
    private record Body(boolean writes, List<MethodInsnNode> calls) {}

    private final Map<LoadedFile, Map<String, List<Body>>> bodies = new WeakHashMap<>();
    private final Map<CodeVersion, Boolean> answers = new WeakHashMap<>();

    boolean mayChangeState(CodeVersion code) {
        return answers.computeIfAbsent(code, this::search);
    }

    /**
     * Returns whether any method that a {@code draw} method can reach may change state. A call is assumed to reach each
     * script method of the same name and descriptor, in whichever class, which covers overrides.
     */
    private boolean search(CodeVersion code) {
        Map<String, List<Body>> all = new HashMap<>();
        Set<String> scriptClasses = new HashSet<>();
        for (LoadedFile file : code.files().keySet()) {
            scriptClasses.addAll(file.unit().classes().keySet());
            bodies.computeIfAbsent(file, DrawEffects::read)
                    .forEach((member, list) -> all.computeIfAbsent(member, unused -> new ArrayList<>())
                            .addAll(list));
        }
        Set<String> seen = new HashSet<>(Set.of(DRAW));
        Deque<String> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            for (Body body : all.getOrDefault(open.remove(), List.of())) {
                if (body.writes) {
                    return true;
                }
                for (MethodInsnNode call : body.calls) {
                    String member = keyOf(call.owner, call.name, call.desc);
                    boolean isOfAScript = scriptClasses.contains(call.owner) && all.containsKey(member);
                    if (!isOfAScript
                            && !ONLY_READS.matcher(call.owner + "." + call.name).matches()) {
                        return true;
                    } else if (seen.add(member)) {
                        open.add(member);
                    }
                }
            }
        }
        return false;
    }

    private static Map<String, List<Body>> read(LoadedFile file) {
        Map<String, List<Body>> methods = new HashMap<>();
        for (ClassNode type : ClassFiles.read(file.unit().file().classes()).values()) {
            for (MethodNode method : type.methods) {
                methods.computeIfAbsent(keyOf(type.name, method.name, method.desc), unused -> new ArrayList<>())
                        .add(bodyOf(type, method));
            }
        }
        return methods;
    }

    private static Body bodyOf(ClassNode type, MethodNode method) {
        boolean writes = (method.access & Opcodes.ACC_NATIVE) != 0;
        List<MethodInsnNode> calls = new ArrayList<>();
        for (AbstractInsnNode instruction : method.instructions) {
            int opcode = instruction.getOpcode();
            if (instruction instanceof MethodInsnNode call) {
                // Keep a copy of the instruction. The original links to its neighbours, and so would keep the method's
                // whole code in memory.
                calls.add(new MethodInsnNode(opcode, call.owner, call.name, call.desc, call.itf));
            } else if (instruction instanceof FieldInsnNode field && opcode == Opcodes.PUTFIELD) {
                writes |= !(method.name.equals("<init>") && field.owner.equals(type.name));
            } else {
                writes |= opcode == Opcodes.PUTSTATIC
                        || opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE
                        || ClassFiles.lambdaTarget(instruction) != null;
            }
        }
        // A for-each loop advances an iterator of its own. Any other iterator may be one that the game keeps.
        writes |= countOf("next", calls) > countOf("iterator", calls);
        return new Body(writes, calls);
    }

    private static long countOf(String name, List<MethodInsnNode> calls) {
        return calls.stream().filter(call -> call.name.equals(name)).count();
    }

    /**
     * Returns the key that matches a call with the methods that it may reach: the name and descriptor. A constructor
     * cannot be overridden, so its key also has its class.
     */
    private static String keyOf(String owner, String name, String descriptor) {
        return (name.equals("<init>") ? owner : "") + name + descriptor;
    }
}
