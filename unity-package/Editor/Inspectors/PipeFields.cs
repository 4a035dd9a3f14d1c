namespace Meshkiln.Editor
{
    /// <summary>Which fields of a pipe's description matter, given the others.</summary>
    static class PipeFields
    {
        /// <summary>Any path that it does not know applies.</summary>
        public static bool Applies(string propertyPath, PipeDesc desc, bool hasTerrain) => propertyPath switch
        {
            "Description.Segments" => desc.Style == PipeStyle.Hose && desc.Tolerance <= 0,
            "Description.SmoothingSteps" =>
                desc.Style == PipeStyle.Hose && desc.Tolerance <= 0 && !desc.Closed && !(desc.Waypoints?.Count > 0),
            "Description.FlangeSpacing" => desc.Flanges,
            "Description.TeeAxis" => desc.TeeRadius > 0,
            "Description.Clearance" or "Obstacles" or "AvoidedPipes" => desc.Routed,
            "Description.GroundLayers" => desc.Grounded && !hasTerrain,
            "Description.HeightSmoothingSteps" or "Description.MaxClimb" or "Description.Elevation" or "Description.RaySpacing"
                or "Description.SupportSpacing" or "Terrain" => desc.Grounded,
            _ => true,
        };
    }
}
