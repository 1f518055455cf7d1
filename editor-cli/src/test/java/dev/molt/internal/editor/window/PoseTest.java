package dev.molt.internal.editor.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import org.junit.jupiter.api.Test;

/** The parent is turned, mirrored and scaled unevenly, and each edit must look on the screen as it does without one. */
class PoseTest {
    private final Pose pose = new Pose(1, parentToWorld(), 10, 20, 0.3f, 2, 1);
    private final Point2D origin = pose.origin();

    private static AffineTransform parentToWorld() {
        AffineTransform space = AffineTransform.getTranslateInstance(50, 70);
        space.rotate(0.9);
        space.scale(-3, 0.5);
        return space;
    }

    @Test
    void aMoveIsInTheWorldsUnits() {
        assertThat(pose.movedBy(7, -4).origin().distance(origin.getX() + 7, origin.getY() - 4))
                .isLessThan(1e-3);
    }

    @Test
    void aTurnIsByTheAngleOnTheScreen() {
        Pose turned = pose.turnedAbout(new Point2D.Double(origin.getX() - 10, origin.getY()), Math.PI / 2);
        assertThat(turned.origin().distance(origin.getX() - 10, origin.getY() + 10))
                .isLessThan(1e-3);
        assertThat(Math.IEEEremainder(heading(turned) - heading(pose), 2 * Math.PI))
                .isCloseTo(Math.PI / 2, within(1e-5));
    }

    @Test
    void scalingAGroupScalesItsDistances() {
        Pose scaled = pose.scaledAbout(new Point2D.Double(origin.getX() - 10, origin.getY()), 1.5, 1.5);
        assertThat(scaled.origin().distance(origin.getX() + 5, origin.getY())).isLessThan(1e-3);
        assertThat(new float[] {scaled.scaleX(), scaled.scaleY()}).containsExactly(3, 1.5f);
    }

    @Test
    void aDragThatEndsWhereItBeganChangesNothing() {
        assertThat(pose.movedBy(0, 0).turnedAbout(new Point2D.Double(), 0).scaledAbout(origin, 1, 1))
                .isEqualTo(pose);
    }

    private static double heading(Pose of) {
        Point2D axis = of.parentToWorld()
                .deltaTransform(new Point2D.Double(Math.cos(of.rotation()), Math.sin(of.rotation())), null);
        return Math.atan2(axis.getY(), axis.getX());
    }
}
