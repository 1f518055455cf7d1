package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.InitializerFinder;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The program before or after a save, as {@link SetUpBody} reads it. Its class files are parsed on demand. */
final class SetUpVersion {
    /** Identifies a method. {@code member} is its name and descriptor, such as {@code update(F)V}. */
    record Method(String className, String member) {
        boolean isConstructor() {
            return member.startsWith("<init>");
        }
    }

    /** Matches a class's name in disassembled code, either inside a descriptor or directly after an opcode. */
    private static final Pattern CLASS_NAME =
            Pattern.compile("(?<=L)[\\w/$]+(?=;)|(?<=^\\d{1,3} )[\\w/$]+", Pattern.MULTILINE);

    final Program program;

    private final Program other;
    private final Map<String, String> otherNames;
    private final Map<Unit, Map<String, ClassNode>> files = new HashMap<>();

    /** {@code otherNames} maps this version's class names to those in the other version, where they were renamed. */
    SetUpVersion(Program program, Program other, Map<String, String> otherNames) {
        this.program = program;
        this.other = other;
        this.otherNames = otherNames;
    }

    /** Finds the declaration of the member in the class or its superclasses. Returns null if no script class has it. */
    @Nullable
    Method resolve(String className, String member) {
        return resolve(program, className, member);
    }

    /** Whether the field or method is a script's, and the other version lacks it. */
    boolean aloneHas(String className, String member) {
        return resolve(className, member) != null
                && resolve(other, otherNames.getOrDefault(className, className), member) == null;
    }

    ClassNode node(String className) {
        return requireNonNull(fileOf(className).get(className));
    }

    MethodNode node(Method method) {
        int split = method.member.indexOf('(');
        return requireNonNull(ClassFiles.method(
                node(method.className), method.member.substring(0, split), method.member.substring(split)));
    }

    /**
     * Returns the method's instructions. A constructor's field initializers are left out, because a reload evaluates
     * those again separately.
     */
    List<AbstractInsnNode> codeOf(Method method) {
        MethodNode node = node(method);
        List<AbstractInsnNode> code = new ArrayList<>(List.of(node.instructions.toArray()));
        if (method.isConstructor()) {
            ClassNode type = node(method.className);
            List<MethodNode> all = type.methods;
            // The compiler copies the initializers into each constructor, and InitializerFinder looks only at the
            // first. Hide the other constructors from it.
            type.methods = all.stream()
                    .filter(each -> each == node || !each.name.startsWith("<"))
                    .toList();
            for (InitializerFinder.Found found :
                    InitializerFinder.of(type, fileOf(method.className)).values()) {
                if (found.initializer().standsAlone()) {
                    code.removeAll(List.of(node.instructions.toArray())
                            .subList(
                                    node.instructions.indexOf(found.first()),
                                    node.instructions.indexOf(found.store()) + 1));
                }
            }
            type.methods = all;
        }
        return code;
    }

    /**
     * Replaces with "?" the class names that a rename or a move may change: the class itself, its superclasses, and
     * classes that only this version has. The two versions' code can then be compared as text.
     */
    String withoutOwnNames(String code, String className) {
        Set<String> own = program.lineage(className);
        return CLASS_NAME.matcher(code).replaceAll(found -> {
            String name = found.group();
            boolean isLeftOut = own.contains(name) || program.owner(name) != null && other.owner(name) == null;
            return isLeftOut ? "?" : Matcher.quoteReplacement(name);
        });
    }

    private Map<String, ClassNode> fileOf(String className) {
        return files.computeIfAbsent(
                requireNonNull(program.owner(className)),
                unit -> ClassFiles.readExpanded(unit.file().classes()));
    }

    private static @Nullable Method resolve(Program program, String className, String member) {
        for (String name : program.lineage(className)) {
            if (requireNonNull(program.classNamed(name)).members().containsKey(member)) {
                return new Method(name, member);
            } else if (member.startsWith("<")) {
                break;
            }
        }
        return null;
    }
}
