package dev.molt.kit;

import dev.molt.Canvas;
import dev.molt.Color;
import org.joml.Vector2fc;

/** Draws a cloud of particles, with the curves for size and colour. */
final class ParticlePainter {
    private ParticlePainter() {}

    static void draw(Canvas canvas, ParticleCloud cloud, Particles settings) {
        boolean hasImage = settings.image != null && !settings.image.isEmpty();
        float aspect = 1;
        if (hasImage) {
            Vector2fc size = canvas.imageSize(settings.image);
            aspect = size.y() / size.x();
        }
        canvas.push();
        if (!settings.localSpace) {
            canvas.useWorldSpace();
        }
        canvas.setAdditive(settings.additive);
        for (int i = 0; i < cloud.end(); i++) {
            float age = cloud.age[i];
            if (age >= 1) {
                continue;
            }
            int look = i * ParticleCloud.LOOK_LENGTH;
            float width = cloud.looks[look + ParticleCloud.SIZE]
                    * (settings.sizeCurve.length == 0
                            ? 1
                            : Math.max(0, ParticleCloud.valueAt(settings.sizeCurve, age)));
            float x = cloud.x[i];
            float y = cloud.y[i];
            tint(canvas, cloud.looks, look, settings.colorCurve, age);
            if (!hasImage && settings.shape == Particles.Shape.CIRCLE) {
                canvas.circle(x, y, width / 2, Color.WHITE);
                continue;
            }
            float angle = cloud.looks[look + ParticleCloud.ANGLE] + cloud.looks[look + ParticleCloud.TURN] * age;
            Canvas turned = angle == 0 ? canvas : canvas.rotated(angle, x, y);
            if (hasImage) {
                turned.image(settings.image, x - width / 2, y - width * aspect / 2, width, width * aspect);
            } else {
                turned.rect(x - width / 2, y - width / 2, width, width, Color.WHITE);
            }
        }
        canvas.pop();
    }

    private static void tint(Canvas canvas, float[] looks, int look, Color[] curve, float age) {
        int last = curve.length - 1;
        float place = age * Math.max(0, last);
        Color from = last < 0 ? Color.WHITE : curve[(int) place];
        Color to = last < 0 ? Color.WHITE : curve[Math.min((int) place + 1, last)];
        float mix = place - (int) place;
        canvas.setTint(
                looks[look + ParticleCloud.RED] * (from.r() + (to.r() - from.r()) * mix),
                looks[look + ParticleCloud.GREEN] * (from.g() + (to.g() - from.g()) * mix),
                looks[look + ParticleCloud.BLUE] * (from.b() + (to.b() - from.b()) * mix),
                looks[look + ParticleCloud.ALPHA] * (from.a() + (to.a() - from.a()) * mix));
    }
}
