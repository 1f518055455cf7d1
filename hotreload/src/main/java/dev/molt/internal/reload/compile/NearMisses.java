package dev.molt.internal.reload.compile;

import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.reload.source.SourceFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.jdt.internal.compiler.ast.AbstractMethodDeclaration;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;

/**
 * Finds methods that were meant to be hooks, but will never be called: {@code Update(float)}, {@code update(double)}.
 */
final class NearMisses {
    /**
     * Hooks with shorter names are not checked for typos, as too many ordinary words differ from them by one letter.
     */
    private static final int SHORTEST_FOR_SLIPS = 6;

    private static final Pattern LIKE_DT = Pattern.compile("|float|double|long|int|Float|Double");

    private NearMisses() {}

    static List<Diagnostic> in(TypeDeclaration component, SourceFile source) {
        List<Diagnostic> warnings = new ArrayList<>();
        for (AbstractMethodDeclaration method :
                component.methods == null ? new AbstractMethodDeclaration[0] : component.methods) {
            MethodBinding binding = method.binding;
            if (binding == null || method.isConstructor() || binding.isOverriding() || binding.isImplementing()) {
                continue;
            }
            String name = String.valueOf(method.selector);
            String parameters = parametersOf(binding);
            for (Hook hook : Hook.values()) {
                if (resembles(name, parameters, hook) && !overrides(component.binding, hook)) {
                    warnings.add(source.at(
                            method.sourceStart,
                            false,
                            name + "(" + parameters
                                    + ") is not a hook, so Molt never calls it. Did you mean " + hook.method() + "("
                                    + hook.parameters() + ")? Write it so, with @Override, or give it another name."));
                }
            }
        }
        return warnings;
    }

    private static boolean resembles(String name, String parameters, Hook hook) {
        boolean sameParameters = parameters.equals(hook.parameters());
        if (name.replace("_", "").equalsIgnoreCase(hook.method())) {
            return sameParameters
                    || (hook.parameters().equals("float")
                            ? LIKE_DT.matcher(parameters).matches()
                            : parameters.isEmpty() || parameters.equals("float"));
        }
        boolean shortened = hook.method().startsWith("on")
                && hook.method().toLowerCase(Locale.ROOT).startsWith(name.toLowerCase(Locale.ROOT));
        return sameParameters
                && name.length() >= SHORTEST_FOR_SLIPS
                && (shortened
                        || Math.abs(name.length() - hook.method().length()) <= 1
                                && Wording.distance(name, hook.method()) == 1);
    }

    /** Whether the class, or a superclass below {@code Component}, has the real hook. No near miss is reported then. */
    private static boolean overrides(ReferenceBinding type, Hook hook) {
        for (ReferenceBinding each = type;
                each != null && !String.valueOf(each.constantPoolName()).equals(Declarations.COMPONENT);
                each = each.superclass()) {
            if (Arrays.stream(each.getMethods(hook.method().toCharArray()))
                    .anyMatch(method -> parametersOf(method).equals(hook.parameters()))) {
                return true;
            }
        }
        return false;
    }

    private static String parametersOf(MethodBinding method) {
        return Arrays.stream(method.parameters)
                .map(type -> String.valueOf(type.shortReadableName()))
                .collect(Collectors.joining(", "));
    }
}
