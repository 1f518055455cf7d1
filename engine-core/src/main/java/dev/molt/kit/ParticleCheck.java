package dev.molt.kit;

import dev.molt.Color;
import dev.molt.kit.Particles.Between;
import org.jspecify.annotations.Nullable;

/**
 * Finds a bad property of {@link Particles}. Scripts may assign anything, so this runs in each frame, and allocates
 * nothing.
 */
final class ParticleCheck {
    private ParticleCheck() {}

    /** Returns a message that tells the user how to fix the first invalid property, or null if all are valid. */
    static @Nullable String remedy(Particles of) {
        String remedy = ofEmission(of);
        remedy = remedy != null ? remedy : ofMotion(of);
        return remedy != null ? remedy : ofLook(of);
    }

    private static @Nullable String ofEmission(Particles of) {
        if (!isAmount(of.rate)) {
            return "Give rate a finite number of 0 or more.";
        } else if (of.burst < 0) {
            return "Give burst a number of 0 or more.";
        } else if (!isAmount(of.burstInterval)) {
            return "Give burstInterval a finite number of 0 or more.";
        } else if (!isAmount(of.duration)) {
            return "Give duration a finite number of 0 or more.";
        } else if (!isAmount(of.lifetime) || of.lifetime.min() + of.lifetime.max() == 0) {
            return "Give lifetime a finite min of 0 or more, and a finite max above 0.";
        } else if (of.area == null || !of.area.isFinite()) {
            return "Give area two finite numbers.";
        }
        return of.areaShape == null ? "Choose an areaShape." : null;
    }

    private static @Nullable String ofMotion(Particles of) {
        if (!Float.isFinite(of.direction)) {
            return "Give direction a finite number.";
        } else if (!Float.isFinite(of.spread)) {
            return "Give spread a finite number.";
        } else if (!isFinite(of.speed)) {
            return "Give speed a finite min and max.";
        } else if (!isCurve(of.speedCurve)) {
            return "Give speedCurve a list of finite numbers, or an empty one.";
        } else if (of.gravity == null || !of.gravity.isFinite()) {
            return "Give gravity two finite numbers.";
        }
        return isAmount(of.drag) ? null : "Give drag a finite number of 0 or more.";
    }

    private static @Nullable String ofLook(Particles of) {
        if (!isAmount(of.size)) {
            return "Give size a finite min and max of 0 or more.";
        } else if (!isCurve(of.sizeCurve)) {
            return "Give sizeCurve a list of finite numbers, or an empty one.";
        } else if (of.color == null || !isColor(of.color.from()) || !isColor(of.color.to())) {
            return "Give color two colours, from and to.";
        } else if (!isCurve(of.colorCurve)) {
            return "Give colorCurve a list of colours, or an empty one.";
        } else if (!isFinite(of.angle)) {
            return "Give angle a finite min and max.";
        } else if (!isFinite(of.spin)) {
            return "Give spin a finite min and max.";
        }
        return of.shape == null ? "Choose a shape." : null;
    }

    private static boolean isAmount(float number) {
        return number >= 0 && Float.isFinite(number);
    }

    private static boolean isAmount(@Nullable Between range) {
        return range != null && isAmount(range.min()) && isAmount(range.max());
    }

    private static boolean isFinite(@Nullable Between range) {
        return range != null && Float.isFinite(range.max() - range.min());
    }

    private static boolean isColor(@Nullable Color color) {
        return color != null && Float.isFinite(color.r() + color.g() + color.b() + color.a());
    }

    private static boolean isCurve(float @Nullable [] curve) {
        for (int i = 0; curve != null && i < curve.length; i++) {
            if (!Float.isFinite(curve[i])) {
                return false;
            }
        }
        return curve != null;
    }

    private static boolean isCurve(Color @Nullable [] curve) {
        for (int i = 0; curve != null && i < curve.length; i++) {
            if (!isColor(curve[i])) {
                return false;
            }
        }
        return curve != null;
    }
}
