using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Surfaces to start from, each about a metre across. Every call gives a new description.</summary>
    public static class SurfacePresets
    {
        /// <summary>A bowl that flexes into a saddle and a dome. It starts 0.2 seconds in, since at 0 it is flat.</summary>
        public static SurfaceDesc Bowl() => new SurfaceDesc
        {
            Formula = "a = depth*sin(10*t)\nb = depth*sin(5*t)\ny = a*x^2 + b*z^2",
            Time = 0.2f,
        }.Set("depth", 0.8f);

        /// <summary>Rings that spread from the centre and fade.</summary>
        public static SurfaceDesc Ripple() => new SurfaceDesc
        {
            Formula = "r = sqrt(x^2 + z^2)\ny = height*sin(frequency*r - speed*t)*exp(-fade*r^2)",
        }.Set("height", 0.04f).Set("frequency", 40).Set("speed", 4).Set("fade", 8);

        /// <summary>Three swells that cross, the largest with sharp crests.</summary>
        public static SurfaceDesc Waves() => new SurfaceDesc
        {
            Formula = "k = tau/wavelength\n"
                + "swell = exp(sin(k*(0.9*x + 0.4*z) - speed*t)) - 1.27\n"
                + "cross = sin(k*(0.5*x - 1.4*z) - 1.2*speed*t)/2\n"
                + "chop = sin(k*(2.1*x + 2.3*z) - 1.8*speed*t)/6\n"
                + "y = height*(swell + cross + chop)",
        }.Set("wavelength", 0.35f).Set("speed", 2).Set("height", 0.022f);

        /// <summary>A ring that lies flat.</summary>
        public static SurfaceDesc Torus() => new SurfaceDesc
        {
            Kind = SurfaceKind.Parametric,
            Formula = "r = radius + tube*cos(v)\nx = r*cos(u)\ny = tube*sin(v)\nz = r*sin(u)",
            CellsX = 96,
            CellsZ = 48,
        }.Set("radius", 0.35f).Set("tube", 0.15f);

        /// <summary>A band with a half twist. Its u runs twice round, so that it shows from both sides.</summary>
        public static SurfaceDesc MoebiusStrip() => new SurfaceDesc
        {
            Kind = SurfaceKind.Parametric,
            Formula = "r = radius + width*v*cos(u/2)\nx = r*cos(u)\ny = width*v*sin(u/2)\nz = r*sin(u)",
            CellsX = 256,
            CellsZ = 8,
            URange = new Vector2(0, 4 * MathF.PI),
            VRange = new Vector2(-0.5f, 0.5f),
        }.Set("radius", 0.37f).Set("width", 0.26f);

        /// <summary>A ball cut from a gyroid's wall, with round rims.</summary>
        public static SurfaceDesc Gyroid() => new SurfaceDesc
        {
            Kind = SurfaceKind.Implicit,
            Formula = "k = tau/period\n"
                + "g = sin(k*x)*cos(k*y) + sin(k*y)*cos(k*z) + sin(k*z)*cos(k*x)\n"
                + "beyond = max(sqrt(x^2 + y^2 + z^2) - radius, 0)\n"
                + "hypot(g/k, beyond) - thickness",
            CellsX = 96,
            CellsY = 96,
            CellsZ = 96,
        }.Set("period", 0.4f).Set("thickness", 0.028f).Set("radius", 0.45f);
    }
}
